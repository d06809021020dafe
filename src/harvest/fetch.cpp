#include "roomlab/harvest/fetch.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "harvest/download.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::harvest {
namespace {

using Files = std::map<std::string, std::filesystem::path>;

/// Matches the user's files to downloads by name. Where only one download is wanted, any name will do.
Files match_own_files(const corpus::Manifest& manifest, const std::vector<std::filesystem::path>& own_files) {
  std::map<std::string, std::string> keys;
  for (const auto& [key, download] : manifest.downloads) {
    for (const std::string& url : download.urls) keys.emplace(file_name_of(url), key);
  }
  Files files;
  for (const std::filesystem::path& file : own_files) {
    if (!std::filesystem::is_regular_file(file)) throw InputError("{}: there is no such file", file.string());
    if (manifest.downloads.size() > 1 && !keys.contains(file.filename())) {
      throw InputError("{}: its name must be one of {}", file.string(),
                       fmt::join(keys | std::views::keys, ", "));
    }
    const std::string& key =
        manifest.downloads.size() > 1 ? keys[file.filename()] : manifest.downloads.begin()->first;
    try {
      verify(file, manifest.downloads.at(key));
    } catch (const InputError& error) {
      throw InputError("{}: {}", file.string(), error.what());
    }
    files[key] = file;
  }
  return files;
}

void check_downloads(const corpus::Manifest& manifest) {
  const auto& downloads = manifest.downloads;
  if (downloads.empty()) {
    throw InputError("'{}' names nothing to download{}", manifest.name,
                     manifest.source.empty() ? ""
                                             : fmt::format("; get it from {}, and put it at {}",
                                                           manifest.source, manifest.root.string()));
  }
  if (manifest.unpack == "nyu" && !(downloads.contains("frames") && downloads.contains("split"))) {
    throw InputError("unpack = \"nyu\" needs [download.frames] and [download.split]");
  }
  if ((manifest.unpack == "copy" || manifest.unpack == "ade20k") && downloads.size() != 1) {
    throw InputError("unpack = \"{}\" needs exactly one download", manifest.unpack);
  }
}

/// Unpacks at `draft`, and returns what is to become the root.
std::filesystem::path unpack(const std::string& method, const Files& files,
                             const std::filesystem::path& draft, const Progress& progress) {
  if (method == "nyu") {
    convert_nyu(files.at("frames"), files.at("split"), draft, progress);
  } else if (method == "ade20k") {
    convert_ade20k(files.begin()->second, draft);
  } else if (method == "copy") {
    std::filesystem::copy_file(files.begin()->second, draft);
  } else {
    for (const std::filesystem::path& archive : files | std::views::values)
      unpack_archive(archive, draft, progress);
    // Many archives wrap all they hold in one folder.
    const std::vector<std::filesystem::path> items(std::filesystem::directory_iterator{draft}, {});
    if (items.size() == 1 && std::filesystem::is_directory(items[0])) return items[0];
  }
  return draft;
}

}  // namespace

void fetch(const corpus::Manifest& manifest, const FetchOptions& options) {
  check_downloads(manifest);
  Files files = match_own_files(manifest, options.own_files);
  const std::filesystem::path root =
      manifest.root.has_filename() ? manifest.root : manifest.root.parent_path();
  const std::filesystem::path work =
      root.parent_path() / fmt::format(".{}.fetching", root.filename().string());
  std::filesystem::create_directories(work);
  for (const auto& [key, download] : manifest.downloads) {
    const std::string identity =
        fmt::format("{} {} {}", fmt::join(download.urls, " "), download.sha256, download.md5);
    if (const auto [file, is_wanted] = files.emplace(key, work / hash_bytes(identity)); is_wanted) {
      download_file(download, file->second, options);
    }
  }
  const auto progress = [&](double done) {
    if (options.report) options.report("Unpacking", done);
  };
  std::filesystem::remove_all(work / "draft");
  try {
    std::filesystem::rename(unpack(manifest.unpack, files, work / "draft", progress), root);
  } catch (const InputError&) {
    // Only a hash shows that a download is worth keeping. Without one, it may be an error page.
    const auto is_unchecked = [](const auto& item) {
      return item.second.sha256.empty() && item.second.md5.empty();
    };
    if (std::ranges::any_of(manifest.downloads, is_unchecked)) std::filesystem::remove_all(work);
    throw;
  }
  std::filesystem::remove_all(work);
}

}  // namespace roomlab::harvest
