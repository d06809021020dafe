#include <cstring>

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
    if (name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db") {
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
