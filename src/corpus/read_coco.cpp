#include <algorithm>
#include <unordered_map>
#include "corpus/json.hpp"

#include "corpus/pictures.hpp"
#include "corpus/readers.hpp"

namespace roomlab::corpus {
namespace {

/// Ids are opaque: 0 is one like any other, and 7, 7.0 and "7" are the same.
std::string coco_id(const Json& id) {
  if (id.is_number_float()) return fmt::to_string(id.get<double>());
  return id.is_string() ? id.get<std::string>() : id.dump();
}

bool coco_flag(const Json& item, const char* name) {
  const Json flag = member_or<Json>(item, name, false);
  return flag.is_boolean() ? flag.get<bool>() : flag == 1 || flag == "1";
}

class CocoIds {
 public:
  void declare(const Json& item) {
    const std::string id = coco_id(item.at("id"));
    if (!places_.emplace(id, places_.size()).second) throw InputError("the id {} is used twice", id);
  }
  std::size_t place(const Json& item, const char* key) const {
    const auto found = places_.find(coco_id(item.at(key)));
    if (found == places_.end()) throw InputError("the {} {} is not declared", key, item.at(key).dump());
    return found->second;
  }

 private:
  std::unordered_map<std::string, std::size_t> places_;
};

/// The "split" of "instances_split.json", or of the file's folder.
Side side_of_coco_file(const std::filesystem::path& root, const std::filesystem::path& file) {
  const std::string stem = file.stem();
  for (const std::string_view word : split_words(stem, "_-.")) {
    if (side_named(word) != Side::unstated) return side_named(word);
  }
  return side_of_folders(root, file);
}

}  // namespace

Listing list_coco_file(const std::filesystem::path& file) {
  const Json document = read_json(file);
  const auto each = [&](const char* list, const auto& visit) {
    if (!document.contains(list))
      throw BadFrame(file, fmt::format("it has no '{}', so it is not a COCO file of boxes", list));
    for (std::size_t i = 0; const Json& item : document[list]) {
      about(fmt::format("{}: {}[{}]", file.string(), list, i++), [&] { visit(item); });
    }
  };
  Listing listing;
  CocoIds images;
  CocoIds categories;
  each("images", [&](const Json& image) {
    images.declare(image);
    listing.entries.push_back({.colour = image.at("file_name").get<std::string>(),
                               .stated_size = json_size(image, "width", "height")});
  });
  each("categories", [&](const Json& category) {
    categories.declare(category);
    listing.objects.push_back(category.at("name"));
  });
  each("annotations", [&](const Json& annotation) {
    const Json& box = annotation.at("bbox");
    if (!box.is_array() || box.size() != 4) throw InputError("'bbox' must be [x, y, width, height]");
    listing.entries[images.place(annotation, "image_id")].boxes.push_back(
        {listing.objects[categories.place(annotation, "category_id")],
         {json_number(box[0]), json_number(box[1]), json_number(box[2]), json_number(box[3])},
         coco_flag(annotation, "iscrowd") || coco_flag(annotation, "ignore")});
  });
  return listing;
}

Listing list_coco(const Manifest& manifest) {
  const PictureFinder pictures(manifest.root, files_under(manifest.root / manifest.images));
  Listing listing;
  for (const std::filesystem::path& file : annotation_files(manifest, {".json"})) {
    try {
      // The official download keeps these beside the boxes, about the same pictures.
      if (file.stem().string().starts_with("person_keypoints_")) throw BadFrame(file, "it holds key points");
      Listing part = list_coco_file(file);
      std::ranges::move(part.objects, std::back_inserter(listing.objects));
      for (Entry& entry : part.entries) {
        entry.colour = pictures.named(entry.colour.string(), file);
        entry.side = side_of_coco_file(manifest.root, file);
        listing.entries.push_back(std::move(entry));
      }
    } catch (const BadFrame& fault) {
      listing.skipped.push_back({fault.file, fault.reason});
    }
  }
  return listing;
}

}  // namespace roomlab::corpus
