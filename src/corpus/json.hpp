#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"

namespace roomlab::corpus {

using Json = nlohmann::json;

/// What a JSON exception says, without the library's code for it.
inline std::string_view cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find("] ") + 2);
}

inline Json read_json(const std::filesystem::path& path) {
  try {
    return Json::parse(read_file(path), nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    throw InputError("{}: {}", path.string(), cause_of(error));
  }
}

}  // namespace roomlab::corpus
