#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace roomlab {

/// The 128-bit XXH3 hash as 32 hexadecimal digits. It detects change, not tampering.
std::string hash_bytes(std::string_view bytes);

/// The same of a file's contents, read in pieces.
std::string hash_file(const std::filesystem::path& path);

}  // namespace roomlab
