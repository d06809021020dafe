#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace roomlab::engine {

/// A folder that holds a file of this name is roomlab's own output, and never counts as data.
inline constexpr auto kOutputMarker = ".roomlab-output";

/// Hashes of files' contents, remembered between runs by size, times and inode.
class FileHashes {
 public:
  /// `store` is where they are remembered. If it is missing or damaged, files are read again.
  explicit FileHashes(std::filesystem::path store);

  /// Of a file's contents, or of the names and contents of everything in a folder but hidden files.
  std::string of(const std::filesystem::path& path);

  /// Writes what was learned to the store.
  void save() const;

 private:
  struct Memory {
    static constexpr auto kFileKind = "file-hashes";
    static constexpr int kFileVersion = 1;
    using Stamp = std::array<std::int64_t, 4>;

    std::map<std::string, std::pair<Stamp, std::string>> files;
    void serialize(auto& archive) { archive(files); }
  };

  std::string of_file(const std::filesystem::path& path);

  std::filesystem::path store_;
  std::mutex mutex_;
  Memory memory_;
  bool changed_ = false;
};

}  // namespace roomlab::engine
