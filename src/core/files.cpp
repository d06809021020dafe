#include "roomlab/core/files.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "roomlab/core/error.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/core/streams.hpp"

namespace roomlab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraft = ".roomlab-draft-";

[[noreturn]] void refuse_unreadable(const fs::path& path) {
  throw InputError("{}: cannot be read: {}", path.string(), std::generic_category().message(errno));
}

void check_file_size(const fs::path& path, std::uintmax_t size, std::uintmax_t largest) {
  if (size <= largest) return;
  throw InputError("{}: is larger than the limit of {} MiB for such a file", path.string(),
                   largest / kMebibyte);
}

/// 0 for a pipe, or a file that is not there.
std::uintmax_t stated_size(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

}  // namespace

std::ifstream open_file(const fs::path& path, std::uintmax_t largest) {
  std::error_code found_on_opening;
  const fs::file_status status = fs::status(path, found_on_opening);
  if (fs::is_directory(status)) throw InputError("{}: is a folder, not a file", path.string());
  if (fs::is_character_file(status) || fs::is_block_file(status))
    throw InputError("{}: is a device, not a file", path.string());
  check_file_size(path, stated_size(path), largest);
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_unreadable(path);
  return file;
}

std::string read_file(const fs::path& path, std::uintmax_t largest) {
  std::ifstream file = open_file(path, largest);
  std::string bytes;
  bytes.reserve(stated_size(path));
  for (std::array<char, 1 << 16> piece; file.read(piece.data(), piece.size()).gcount() > 0;) {
    check_file_size(path, bytes.size() + file.gcount(), largest);
    bytes.append(piece.data(), file.gcount());
  }
  if (!file.eof()) refuse_unreadable(path);
  return bytes;
}

std::string read_file(const fs::path& path) { return read_file(path, kLargestWholeFile); }

void write_stream(const fs::path& path, const std::function<void(std::iostream&)>& fill) {
  static std::atomic<int> drafts = 0;
  const fs::path draft = path.parent_path() / fmt::format("{}{}-{}", kDraft, getpid(), ++drafts);
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (!error) {
    std::fstream file(draft, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
    if (file) fill(file);
    file.close();
    if (!file) error.assign(errno, std::generic_category());
  }
  if (!error) fs::rename(draft, path, error);
  if (error) {
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw Error("{}: cannot be written: {}", path.string(), cause);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  write_stream(path, [&](std::ostream& file) { file << bytes; });
}

void write_copy(const fs::path& path, const fs::path& source) {
  std::ifstream original = open_file(source, kAnyFileSize);
  write_stream(path, [&](std::ostream& file) {
    while (file && original.peek() != EOF) file << original.rdbuf();
    if (original.bad()) file.setstate(std::ios::badbit);
  });
}

void remove_drafts(const fs::path& folder) {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.filename().native().starts_with(kDraft)) fs::remove(file);
  }
}

}  // namespace roomlab
