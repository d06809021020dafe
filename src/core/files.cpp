#include "roomlab/core/files.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "roomlab/core/error.hpp"

namespace roomlab {

std::string read_file(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) throw InputError("{}: is a folder, not a file", path.string());
  const std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError("{}: cannot be read: {}", path.string(), std::generic_category().message(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  static std::atomic<int> drafts = 0;
  const std::filesystem::path draft = path.parent_path() / fmt::format(".draft-{}-{}", getpid(), ++drafts);
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (!error) {
    std::ofstream file(draft, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) error.assign(errno, std::generic_category());
  }
  if (!error) std::filesystem::rename(draft, path, error);
  if (error) {
    const std::string cause = error.message();
    std::filesystem::remove(draft, error);
    throw Error("{}: cannot be written: {}", path.string(), cause);
  }
}

}  // namespace roomlab
