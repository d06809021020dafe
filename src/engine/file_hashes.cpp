#include "roomlab/engine/file_hashes.hpp"

#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "roomlab/core/error.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::engine {
namespace {

namespace fs = std::filesystem;

std::int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

/// `above` holds the folders on the way here, so that a link to one of them is not followed for ever.
void list_files(const fs::path& folder, std::vector<fs::path> above, std::vector<fs::path>& files) {
  if (std::ranges::count(above, fs::canonical(folder)) > 0) return;
  above.push_back(fs::canonical(folder));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_regular_file()) {
      files.push_back(entry.path());
    } else if (entry.is_directory() && !fs::exists(entry.path() / kOutputMarker)) {
      list_files(entry.path(), above, files);
    }
  }
}

}  // namespace

FileHashes::FileHashes(fs::path store) : store_(std::move(store)) {
  try {
    memory_ = load_model<Memory>(store_);
  } catch (const InputError&) {
    memory_ = {};
  }
}

std::string FileHashes::of(const fs::path& path) {
  if (!fs::is_directory(path)) return of_file(path);
  std::vector<fs::path> files;
  list_files(path, {}, files);
  std::ranges::sort(files, {}, [](const fs::path& file) -> const std::string& { return file.native(); });
  const std::size_t root_length = (path / "").native().size();
  const std::vector<std::string> lines = parallel_map(
      files.size(), [&](std::size_t i) { return of_file(files[i]) + files[i].native().substr(root_length); });
  return hash_bytes(fmt::format("{}", fmt::join(lines, "\n")));
}

std::string FileHashes::of_file(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "absent";
  const Memory::Stamp stamp{status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
                            static_cast<std::int64_t>(status.st_ino)};
  {
    const std::scoped_lock lock(mutex_);
    const auto known = memory_.files.find(path);
    if (known != memory_.files.end() && known->second.first == stamp) return known->second.second;
  }

  // A file written just now could change again within one tick of its clock, and keep its stamp.
  constexpr int kCoarsestTick = 2;
  const bool has_settled = status.st_ctim.tv_sec + kCoarsestTick < std::time(nullptr);
  std::string hash = hash_file(path);
  if (has_settled) {
    const std::scoped_lock lock(mutex_);
    memory_.files[path] = {stamp, hash};
    changed_ = true;
  }
  return hash;
}

void FileHashes::save() const {
  if (changed_) save_model(store_, memory_);
}

}  // namespace roomlab::engine
