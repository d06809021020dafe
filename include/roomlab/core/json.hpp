#pragma once

// JSON that others wrote. This header is heavy: include it from source files only.

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"

namespace roomlab {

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

inline constexpr int kDeepestJson = 64;

/// The library parses any depth, but recurses when it copies, compares or prints.
inline bool is_too_deep(const Json& value, int depth = 0) {
  const auto is_deep = [=](const Json& item) { return is_too_deep(item, depth + 1); };
  return value.is_structured() && (depth == kDeepestJson || std::ranges::any_of(value, is_deep));
}

/// Throws Json::exception or InputError, which `about` can place. Comments are allowed.
inline Json parse_json(std::string_view text) {
  Json document = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  if (is_too_deep(document)) throw InputError("it is nested more than {} deep", kDeepestJson);
  return document;
}

/// Throws InputError, naming the file.
inline Json read_json(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  return about(path.string(), [&] { return parse_json(text); });
}

}  // namespace roomlab
