#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "roomlab/engine/configure.hpp"

namespace roomlab::engine {

/// A stage's published result: a folder with its outputs and this record.
struct Entry {
  static constexpr auto kFileKind = "cache-entry";
  static constexpr int kFileVersion = 1;

  struct Output {
    std::string file;
    std::string hash;
    void serialize(auto& archive) { archive(file, hash); }
  };

  std::filesystem::path folder{};
  std::map<std::string, Output> outputs{};
  Findings findings{};
  double seconds = 0;

  std::filesystem::path path_of(const std::string& output) const { return folder / outputs.at(output).file; }
  void serialize(auto& archive) { archive(outputs, findings, seconds); }
};

/// A folder that this process holds for as long as the object lives. The system lets go of it if
/// the process dies, so no lock goes stale.
class HeldFolder {
 public:
  enum class Hold {
    alone,          ///< Waits for any other holder.
    shared,         ///< Waits only for one who holds it alone.
    alone_or_fail,  ///< Throws Error if anyone holds it.
  };

  /// Makes the folder if need be.
  explicit HeldFolder(std::filesystem::path path, Hold hold = Hold::alone);
  ~HeldFolder();
  HeldFolder(const HeldFolder&) = delete;
  HeldFolder& operator=(const HeldFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

std::string key_of(const Ingredients& ingredients);

/// Results by key. An entry is written elsewhere and appears by one rename, so any number of
/// processes can share a cache, and none ever sees half a result.
class Cache {
 public:
  explicit Cache(const std::filesystem::path& root);

  /// The entry, if it is there and whole.
  std::optional<Entry> find(const std::string& key, Nature nature);

  /// Publishes `entry.folder`. If another process was first, its entry is returned instead, unless
  /// `replace` is set. A source's snapshot that is replaced is kept beside the new one.
  Entry publish(const std::string& key, Nature nature, Entry entry, bool replace);

  /// A place for a stage to work in: a new one each time, but always the same for a source.
  std::filesystem::path workplace(const std::string& key, Nature nature) const;

  /// Removes what killed runs left in their workplaces. Sources' are kept, to be resumed.
  void remove_abandoned_work() const;

  std::filesystem::path entries_folder(Nature nature) const;
  const std::filesystem::path& root() const { return root_; }
  FileHashes& hashes() { return hashes_; }

 private:
  std::string hash_output(const std::filesystem::path& file);

  std::filesystem::path root_;
  FileHashes hashes_;
};

}  // namespace roomlab::engine
