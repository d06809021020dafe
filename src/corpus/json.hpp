#pragma once

#include <opencv2/core.hpp>

#include "roomlab/core/json.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {

/// A member that may be absent or null.
template <class T>
T member_or(const Json& object, const char* name, const T& otherwise) {
  const auto member = object.find(name);
  return member == object.end() || member->is_null() ? otherwise : member->get<T>();
}

/// Some exporters put numbers in quotes.
inline float json_number(const Json& value) {
  return value.is_string() ? static_cast<float>(finite_number(value.get<std::string>(), "a size or place"))
                           : value.get<float>();
}

inline cv::Size json_size(const Json& object, const char* width, const char* height) {
  return {cvRound(json_number(member_or<Json>(object, width, 0))),
          cvRound(json_number(member_or<Json>(object, height, 0)))};
}

}  // namespace roomlab::corpus
