#include "roomlab/engine/cache.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "roomlab/core/hash.hpp"
#include "roomlab/core/model_file.hpp"

namespace roomlab::engine {
namespace {

namespace fs = std::filesystem;

constexpr auto kEntryRecord = "entry";

int open_for_reading(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

/// A harvest cannot be computed again, so it must reach the disk before its workplace goes.
void flush_to_disk(const fs::path& folder) {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const int descriptor = open_for_reading(file);
    fsync(descriptor);
    close(descriptor);
  }
}

}  // namespace

HeldFolder::HeldFolder(fs::path path, Hold hold) : path_(std::move(path)) {
  // Whoever held it before may have removed it while we waited.
  struct stat status{};
  while (status.st_nlink == 0) {
    if (descriptor_ >= 0) close(descriptor_);
    fs::create_directories(path_);
    descriptor_ = open_for_reading(path_);
    if (descriptor_ < 0 && errno != ENOENT)
      throw Error("{}: {}", path_.string(), std::generic_category().message(errno));
    const int lock = hold == Hold::shared ? LOCK_SH : hold == Hold::alone ? LOCK_EX : LOCK_EX | LOCK_NB;
    if (flock(descriptor_, lock) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      throw Error("{}: is in use by a run; try again when it has ended", path_.string());
    }
    fstat(descriptor_, &status);
  }
}

HeldFolder::~HeldFolder() { close(descriptor_); }

std::string key_of(const Ingredients& ingredients) {
  std::string text;
  for (const auto& [name, value] : ingredients)
    text.append(name).append(1, '\0').append(value).append(1, '\0');
  return hash_bytes(text);
}

Cache::Cache(const fs::path& root) : root_(fs::absolute(root)), hashes_(root_ / "file-hashes") {}

fs::path Cache::entries_folder(Nature nature) const {
  return root_ / (nature == Nature::source ? "sources" : "stages");
}

std::string Cache::hash_output(const fs::path& file) {
  constexpr std::uintmax_t kWorthRemembering = 1 << 20;
  if (!fs::is_regular_file(file)) return "absent";
  return fs::file_size(file) < kWorthRemembering ? hash_file(file) : hashes_.of(file);
}

std::optional<Entry> Cache::find(const std::string& key, Nature nature) {
  const fs::path folder = entries_folder(nature) / key;
  if (!fs::exists(folder / kEntryRecord)) return std::nullopt;
  try {
    auto entry = load_model<Entry>(folder / kEntryRecord);
    entry.folder = folder;
    for (const auto& [name, output] : entry.outputs) {
      if (hash_output(entry.path_of(name)) != output.hash) return std::nullopt;
    }
    return entry;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Entry Cache::publish(const std::string& key, Nature nature, Entry entry, bool replace) {
  for (auto& [name, output] : entry.outputs) output.hash = hash_file(entry.path_of(name));
  save_model(entry.folder / kEntryRecord, entry);
  if (nature == Nature::source) flush_to_disk(entry.folder);

  const fs::path folder = entries_folder(nature) / key;
  fs::create_directories(folder.parent_path());
  for (;; replace = false) {
    std::error_code error;
    fs::rename(entry.folder, folder, error);
    if (!error) break;
    if (error != std::errc::directory_not_empty && error != std::errc::file_exists) {
      throw Error("{}: cannot be written: {}", folder.string(), error.message());
    }
    std::optional<Entry> earlier = find(key, nature);
    if (earlier && !replace) return *std::move(earlier);
    const fs::path aside = nature == Nature::source
                               ? fs::path(fmt::format("{}.until-{:%Y%m%dT%H%M%S}-{}", folder.string(),
                                                      fmt::gmtime(std::time(nullptr)), getpid()))
                               : entry.folder.parent_path() / "replaced";
    fs::rename(folder, aside, error);
    if (error && error != std::errc::no_such_file_or_directory) {
      throw Error("{}: cannot be replaced: {}", folder.string(), error.message());
    }
  }
  entry.folder = folder;
  return entry;
}

fs::path Cache::workplace(const std::string& key, Nature nature) const {
  static std::atomic<int> count = 0;
  if (nature == Nature::source) return entries_folder(nature) / (key + ".unfinished");
  return root_ / "work" / fmt::format("{}+{}-{}-{}", host_name(), getpid(), ++count, key);
}

void Cache::remove_abandoned_work() const {
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(root_ / "work", ignored)) {
    // Locks may not reach across a network disk, so each host clears only its own.
    if (!folder.filename().string().starts_with(host_name() + "+")) continue;
    const int descriptor = open_for_reading(folder);
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) fs::remove_all(folder, ignored);
    close(descriptor);
  }
}

}  // namespace roomlab::engine
