#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {

using Json = nlohmann::json;

/// Runs `body`, and starts the message of any fault that it finds in the data with `where`.
auto about(const std::string& where, const auto& body) {
  try {
    return body();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // It starts with the library's code for the fault.
    throw InputError("{}: {}", where, message.substr(message.find("] ") + 2));
  } catch (const InputError& error) {
    throw InputError("{}: {}", where, error.what());
  }
}

inline Json read_json(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  return about(path.string(), [&] {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  });
}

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
