#pragma once

// Files that are too large to hold twice in memory.

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

namespace roomlab {

/// As hash_bytes, of what is left in the stream, which fails only if it cannot be read.
std::string hash_rest(std::istream& stream);

/// As write_file. `fill` may read back what it wrote, and leaves any failure in the stream's state.
void write_stream(const std::filesystem::path& path, const std::function<void(std::iostream&)>& fill);

}  // namespace roomlab
