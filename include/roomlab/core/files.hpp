#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace roomlab {

/// The file's bytes. Throws InputError, with the path and the cause, if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step, making its folder if need be. After a crash or a full disk it
/// holds either the old bytes or the new. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// As write_file, with the bytes of another file, of any size.
void write_copy(const std::filesystem::path& path, const std::filesystem::path& source);

/// Removes the drafts that killed writers left in a folder. Nobody may be writing there.
void remove_drafts(const std::filesystem::path& folder);

}  // namespace roomlab
