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
  archive_read_support_filter_all(reader.get());
  archive_read_support_format_zip(reader.get());
  archive_read_support_format_tar(reader.get());
  std::vector<char> piece(1 << 16);
  check(archive_read_open_filename(reader.get(), archive.c_str(), piece.size()));
  std::filesystem::create_directories(folder);

  // Pictures hardly compress, so an archive that swells this much is no corpus.
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(archive));
  std::int64_t allowance = 100 * size + (std::int64_t{64} << 20);
  for (archive_entry* entry = nullptr;
       check(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    const std::filesystem::path name =
        std::filesystem::path(archive_entry_pathname(entry)).lexically_normal();
    if (name.is_absolute() || std::ranges::count(name, "..") > 0) {
      throw InputError("{}: its entry {:?} would be written outside the folder", archive.string(),
                       name.string());
    }
    // Only plain files are made, so no later entry can leave the folder through a link.
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) ||
        name.native().starts_with("__MACOSX"))
      continue;
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream file(folder / name, std::ios::binary);
    while (const la_ssize_t count = check(archive_read_data(reader.get(), piece.data(), piece.size()))) {
      allowance -= count;
      if (allowance < 0) throw InputError("{}: unpacks to over 100 times its size", archive.string());
      file.write(piece.data(), count);
    }
    if (!file.flush())
      throw Error("{}: cannot be written: {}", (folder / name).string(),
                  std::generic_category().message(errno));
    if (progress)
      progress(static_cast<double>(archive_filter_bytes(reader.get(), -1)) / static_cast<double>(size));
  }
}

}  // namespace roomlab::harvest
