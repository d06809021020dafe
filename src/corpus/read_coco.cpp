#include "corpus/json.hpp"
#include "corpus/readers.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

/// Ids are opaque: 0 is one like any other, and 7, 7.0 and "7" are the same.
std::string coco_id(const Json& id) {
  if (id.is_number_float()) return fmt::to_string(id.get<double>());
  return id.is_string() ? id.get<std::string>() : id.dump();
}

float coco_number(const Json& value) {
  return value.is_string() ? finite_number(value.get<std::string>(), "a size or place") : value.get<float>();
}

bool coco_flag(const Json& item, const char* name) {
  const Json flag = item.value(name, Json());
  return flag == true || flag == 1 || flag == "1";
}

/// Visits the items of one of the file's lists, and says which of them an error is about.
void each_coco_item(const Json& document, const char* list, const std::filesystem::path& file,
                    const std::function<void(const Json&)>& visit) {
  if (!document.contains(list) || !document[list].is_array()) {
    throw InputError("{}: has no list '{}', so it is not a COCO annotation file", file.string(), list);
  }
  for (std::size_t i = 0; const Json& item : document[list]) {
    try {
      visit(item);
    } catch (const Json::exception& error) {
      throw InputError("{}: {}[{}]: {}", file.string(), list, i, cause_of(error));
    } catch (const InputError& error) {
      throw InputError("{}: {}[{}]: {}", file.string(), list, i, error.what());
    }
    ++i;
  }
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

}  // namespace

Listing list_coco_file(const std::filesystem::path& file, const std::filesystem::path& pictures) {
  const Json document = read_json(file);
  Listing listing;
  CocoIds images;
  CocoIds categories;
  each_coco_item(document, "images", file, [&](const Json& image) {
    images.declare(image);
    const auto side = [&](const char* name) {
      return image.value(name, Json()).is_null() ? 0 : cvRound(coco_number(image[name]));
    };
    listing.entries.push_back({.colour = path_from(pictures, image.at("file_name").get<std::string>()),
                               .stated_size = {side("width"), side("height")}});
  });
  each_coco_item(document, "categories", file, [&](const Json& category) {
    categories.declare(category);
    listing.objects.push_back(category.at("name"));
  });
  each_coco_item(document, "annotations", file, [&](const Json& annotation) {
    const Json& box = annotation.at("bbox");
    if (!box.is_array() || box.size() != 4) throw InputError("'bbox' must be [x, y, width, height]");
    listing.entries[images.place(annotation, "image_id")].boxes.push_back(
        {listing.objects[categories.place(annotation, "category_id")],
         {coco_number(box[0]), coco_number(box[1]), coco_number(box[2]), coco_number(box[3])},
         coco_flag(annotation, "iscrowd") || coco_flag(annotation, "ignore")});
  });
  return listing;
}

}  // namespace roomlab::corpus
