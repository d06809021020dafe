#include "corpus/pictures.hpp"

#include <algorithm>
#include <tuple>

#include "corpus/readers.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {

PictureFinder::PictureFinder(std::filesystem::path root, const std::vector<std::filesystem::path>& files)
    : root_(std::move(root)) {
  for (const std::filesystem::path& file : files) {
    if (is_picture(file)) by_stem_.emplace(file.stem(), file);
  }
}

std::filesystem::path PictureFinder::nearest(const std::filesystem::path& stem, const std::string& ending,
                                             const std::filesystem::path& annotation) const {
  // "annotations/instances_val2017.json" is nearer to "val2017/1.jpg" than to "train2017/1.jpg".
  const std::string wanted = name_under(root_, annotation);
  const std::vector<std::string_view> words = split_words(wanted, "/_.");
  std::filesystem::path best;
  std::ptrdiff_t most_shared = -1;
  for (auto [item, end] = by_stem_.equal_range(stem); item != end; ++item) {
    const std::string name = "/" + name_under(root_, item->second);
    if (!name.ends_with(ending)) continue;
    const std::ptrdiff_t shared = std::ranges::count_if(
        split_words(name, "/_."), [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
    if (shared > most_shared) std::tie(best, most_shared) = std::pair(item->second, shared);
  }
  return best;
}

std::filesystem::path PictureFinder::named(std::string_view written,
                                           const std::filesystem::path& annotation) const {
  const std::filesystem::path path = path_from({}, written);
  const std::string text = path.string();
  const bool is_from_elsewhere =
      path.is_absolute() || text.starts_with("..") || text.find(':') != std::string::npos;
  const std::filesystem::path tail = is_from_elsewhere ? path.filename() : path;
  const std::filesystem::path found = nearest(path.stem(), "/" + tail.string(), annotation);
  return found.empty() ? (root_ / tail).lexically_normal() : found;
}

std::filesystem::path PictureFinder::of(const std::filesystem::path& annotation,
                                        std::string_view written) const {
  for (const std::string& ending : {path_from({}, written).extension().string(), std::string()}) {
    if (std::filesystem::path found = nearest(annotation.stem(), ending, annotation); !found.empty())
      return found;
  }
  const std::filesystem::path name = path_from({}, written).filename();
  return named(name.empty() ? annotation.stem().string() + ".jpg" : name.string(), annotation);
}

}  // namespace roomlab::corpus
