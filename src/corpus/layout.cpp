#include <algorithm>
#include <cstring>
#include <span>

#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {

Side side_named(std::string_view word) {
  std::string key = label_key(word);
  key.erase(key.find_last_not_of("0123456789") + 1);
  if (key == "train" || key == "training" || key == "trainval") return Side::train;
  if (key == "val" || key == "valid" || key == "validation") return Side::validation;
  return key == "test" || key == "testing" ? Side::test : Side::unstated;
}

Side side_of_folders(const std::filesystem::path& root, const std::filesystem::path& file) {
  for (const std::filesystem::path& folder : std::filesystem::path(name_under(root, file)).parent_path()) {
    if (const Side side = side_named(folder.string()); side != Side::unstated) return side;
  }
  return Side::unstated;
}

Side side_of_row(const CsvRow& row) {
  if (!row.column("split")) return Side::unstated;
  const Side side = side_named(row["split"]);
  if (side == Side::unstated) {
    throw InputError("{}: the split '{}' must be train, val or test", row.where(), row["split"]);
  }
  return side;
}

bool has_extension(const std::filesystem::path& file, const std::vector<std::string>& extensions) {
  return find_label(extensions, file.extension().string()).has_value();
}

bool is_picture(const std::filesystem::path& path) {
  return has_extension(path, {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm"});
}

bool is_point_cloud(const std::filesystem::path& path) { return has_extension(path, {".pcd", ".dat"}); }

std::vector<std::filesystem::path> annotation_files(const Manifest& manifest,
                                                    const std::vector<std::string>& extensions) {
  const std::filesystem::path place = manifest.root / manifest.annotations;
  if (std::filesystem::is_regular_file(place)) return {place};
  std::vector<std::filesystem::path> files = files_under(place);
  std::erase_if(files, [&](const std::filesystem::path& file) { return !has_extension(file, extensions); });
  return files;
}

Box bounds_of(std::span<const cv::Point2f> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &cv::Point2f::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &cv::Point2f::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

std::filesystem::path path_from(const std::filesystem::path& folder, std::string_view written) {
  if (written.empty()) return {};
  std::string portable(written);
  std::ranges::replace(portable, '\\', '/');
  return (folder / portable).lexically_normal();
}

std::string name_under(const std::filesystem::path& root, const std::filesystem::path& file) {
  return std::filesystem::absolute(file)
      .lexically_normal()
      .lexically_relative(std::filesystem::absolute(root).lexically_normal())
      .generic_string();
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  if (!fs::is_directory(folder)) throw InputError("{}: there is no such folder", folder.string());
  std::vector<fs::path> files;
  fs::recursive_directory_iterator item(folder, fs::directory_options::follow_directory_symlink);
  for (; item != fs::end(item); ++item) {
    const std::string name = item->path().filename();
    if (name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini") {
      item.disable_recursion_pending();
    } else if (!item->is_directory()) {
      files.push_back(item->path().lexically_normal());
    }
  }
  std::ranges::sort(
      files, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

}  // namespace roomlab::corpus
