#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <fstream>

#include "roomlab/core/error.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::harvest {
namespace {

/// libarchive gives names in the thread's locale, and none at all if they do not fit it.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  ~Utf8Locale() { freelocale(uselocale(earlier_)); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t earlier_ = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr));
};

std::filesystem::path entry_name(archive_entry* entry, const std::filesystem::path& archive) {
  const char* written = archive_entry_pathname(entry);
  if (written == nullptr) throw InputError("{}: an entry has no name in UTF-8", archive.string());
  std::filesystem::path name = std::filesystem::path(written).lexically_normal();
  if (name.is_absolute() || std::ranges::count(name, "..") > 0) {
    throw InputError("{}: its entry {:?} would be written outside the folder", archive.string(),
                     name.string());
  }
  return name;
}

/// Refuses a name that no file can have. After any other failure the stream has failed.
std::ofstream create_entry(const std::filesystem::path& folder, const std::filesystem::path& name,
                           const std::filesystem::path& archive) {
  std::error_code error;
  std::filesystem::create_directories((folder / name).parent_path(), error);
  std::ofstream file(folder / name, std::ios::binary);
  const int cause = error ? error.value() : errno;
  if (!file && (cause == ENAMETOOLONG || cause == ENOTDIR || cause == EISDIR)) {
    throw InputError("{}: its entry {:.200?} cannot be a file: {}", archive.string(), name.string(),
                     std::generic_category().message(cause));
  }
  return file;
}

}  // namespace

void unpack_archive(const std::filesystem::path& archive, const std::filesystem::path& folder,
                    const Progress& progress) {
  const Utf8Locale locale;
  const std::unique_ptr<struct archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                             archive_read_free);
  const auto check = [&](la_ssize_t result) {
    if (result >= 0) return result;
    const char* cause = archive_error_string(reader.get());
    throw InputError("{}: cannot be unpacked: {}", archive.string(), cause ? cause : "it is damaged");
  };
  // Some of the other filters would start programs.
  for (const int filter : {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD})
    archive_read_support_filter_by_code(reader.get(), filter);
  archive_read_support_format_zip(reader.get());
  archive_read_support_format_tar(reader.get());
  std::vector<char> piece(1 << 16);
  check(archive_read_open_filename(reader.get(), archive.c_str(), piece.size()));
  std::filesystem::create_directories(folder);

  // Pictures hardly compress, so an archive that swells this much is no corpus.
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(archive));
  std::int64_t allowance = 100 * size + (std::int64_t{64} << 20);
  const auto spend = [&](std::int64_t bytes) {
    allowance -= bytes;
    if (allowance < 0) throw InputError("{}: unpacks to over 100 times its size", archive.string());
  };
  for (archive_entry* entry = nullptr;
       check(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    constexpr int kCostOfName = 512;  // Empty files and folders fill a disk too.
    const std::filesystem::path name = entry_name(entry, archive);
    spend(kCostOfName * (1 + std::ranges::count(name.native(), '/')));
    // Only plain files are made, so no later entry can leave the folder through a link.
    const bool is_wanted = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) &&
                           !name.native().starts_with("__MACOSX");
    std::ofstream file;
    if (is_wanted) file = create_entry(folder, name, archive);
    while (const la_ssize_t count = check(archive_read_data(reader.get(), piece.data(), piece.size()))) {
      spend(count);
      if (is_wanted) file.write(piece.data(), count);
    }
    if (is_wanted && !file.flush())
      throw Error("{}: cannot be written: {}", (folder / name).string(),
                  std::generic_category().message(errno));
    if (progress)
      progress(static_cast<double>(archive_filter_bytes(reader.get(), -1)) / static_cast<double>(size));
  }
}

}  // namespace roomlab::harvest
