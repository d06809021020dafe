#include "roomlab/exchange/detections.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::exchange {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

json read_json(const fs::path& file) {
  try {
    return json::parse(read_file(file));
  } catch (const json::exception& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

std::string id_text(const json& id) {
  return id.is_string() ? id.get<std::string>() : fmt::to_string(id.get<double>());
}

/// What a COCO file's images or categories are called, by id.
std::map<std::string, std::string> names_by_id(const json& index, const char* list, const char* field) {
  std::map<std::string, std::string> names;
  for (const json& entry : index.at(list))
    names[id_text(entry.at("id"))] = entry.at(field).get<std::string>();
  return names;
}

/// Finds a frame by its id, by a file named after it ("rgb/0007.jpg"), or by its number (7).
class FrameFinder {
 public:
  explicit FrameFinder(const Dataset& frames) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const std::string& id = frames.records[i].id;
      exact_[id] = i;
      const auto [entry, is_new] = loose_.try_emplace(bare(id), i);
      if (!is_new) entry->second.reset();
    }
  }

  std::optional<std::size_t> find(const std::string& name) const {
    for (const std::string& id : {name, fs::path(name).replace_extension().string()}) {
      if (const auto found = exact_.find(id); found != exact_.end()) return found->second;
    }
    const auto found = loose_.find(bare(name));
    if (found == loose_.end()) return std::nullopt;
    if (!found->second) throw InputError("the image '{}' could be any of several frames", name);
    return found->second;
  }

 private:
  static std::string bare(const std::string& name) {
    const std::string stem = fs::path(name).stem();
    return stem.substr(std::min(stem.find_first_not_of('0'), stem.size()));
  }

  std::map<std::string, std::size_t> exact_;
  std::map<std::string, std::optional<std::size_t>> loose_;
};

std::map<std::string, int> objects_by_key(const std::vector<std::string>& objects, const Renames& renames) {
  std::map<std::string, int> by_key;
  for (std::size_t i = 0; i < objects.size(); ++i) by_key[label_key(objects[i])] = static_cast<int>(i);
  for (const auto& [ours, theirs] : renames) {
    const std::optional<int> object = find_label(objects, ours);
    if (!object)
      throw InputError("the alias '{}' is not one of the objects{}", ours, did_you_mean(ours, objects));
    for (const std::string& name : theirs) by_key[label_key(name)] = *object;
  }
  return by_key;
}

Detection detection_of(const json& entry, int object) {
  const auto box = entry.at("bbox").get<std::vector<float>>();
  const auto score = entry.at("score").get<float>();
  if (box.size() != 4 || !(box[2] >= 0 && box[3] >= 0))
    throw InputError("'bbox' must be x, y, width and height");
  if (!(score >= 0 && score <= 1)) throw InputError("'score' must be a probability, not {}", score);
  return {object, {box[0], box[1], box[2], box[3]}, score};
}

struct CocoIndex {
  std::map<std::string, std::string> images;
  std::map<std::string, std::string> categories;
};

std::optional<CocoIndex> read_index(const fs::path& file) {
  if (file.empty()) return std::nullopt;
  const json index = read_json(file);
  try {
    return CocoIndex{names_by_id(index, "images", "file_name"), names_by_id(index, "categories", "name")};
  } catch (const json::exception& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

/// The image's and the class's names.
std::pair<std::string, std::string> names_in(const json& entry, const std::optional<CocoIndex>& index) {
  const std::string image = id_text(entry.at("image_id"));
  if (!index) {
    const json& category = entry.contains("category_name") ? entry["category_name"] : entry.at("category_id");
    if (!category.is_string())
      throw InputError("a numbered category needs the input 'index', or a 'category_name'");
    return {image, category.get<std::string>()};
  }
  const std::string category = id_text(entry.at("category_id"));
  if (!index->images.contains(image)) throw InputError("the index has no image {}", image);
  if (!index->categories.contains(category)) throw InputError("the index has no category {}", category);
  return {index->images.at(image), index->categories.at(category)};
}

}  // namespace

ImportedDetections read_coco_results(const fs::path& results, const fs::path& index, const Dataset& frames,
                                     const Renames& renames) {
  const json entries = read_json(results);
  if (!entries.is_array())
    throw InputError("{}: COCO results must be a list of detections", results.string());
  const std::optional<CocoIndex> names = read_index(index);
  const std::map<std::string, int> objects = objects_by_key(frames.objects, renames);
  const FrameFinder finder(frames);

  ImportedDetections imported{{frames.objects, {}, std::vector<std::vector<Detection>>(frames.size())}, {}};
  for (const Record& record : frames.records) imported.detections.frames.push_back(record.id);
  std::set<std::string> undetected(frames.objects.begin(), frames.objects.end());
  std::set<std::string> other_classes;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    try {
      const auto [image, category] = names_in(entries[i], names);
      const auto object = objects.find(label_key(category));
      if (object == objects.end()) {
        other_classes.insert(category);
      } else if (const std::optional<std::size_t> frame = finder.find(image)) {
        imported.detections.detections[*frame].push_back(detection_of(entries[i], object->second));
        undetected.erase(frames.objects[object->second]);
      }
    } catch (const std::exception& error) {
      throw InputError("{}: detection {}: {}", results.string(), i + 1, error.what());
    }
  }

  if (!entries.empty() && undetected.size() == frames.objects.size()) {
    throw InputError("{}: no detection is of a wanted object in a wanted frame; the first is of '{}' in '{}'",
                     results.string(), names_in(entries[0], names).second, names_in(entries[0], names).first);
  }
  const std::vector<std::string> others(other_classes.begin(), other_classes.end());
  for (const std::string& object : undetected) {
    imported.warnings.push_back(
        fmt::format("the imported results never detect '{}'{}", object, did_you_mean(object, others)));
  }
  return imported;
}

void write_coco_results(const fs::path& results, const fs::path& index, const DetectionSet& detections) {
  json entries = json::array();
  json names{{"images", json::array()}, {"categories", json::array()}, {"annotations", json::array()}};
  for (std::size_t i = 0; i < detections.objects.size(); ++i)
    names["categories"].push_back({{"id", i + 1}, {"name", detections.objects[i]}});
  for (std::size_t i = 0; i < detections.frames.size(); ++i) {
    names["images"].push_back({{"id", i + 1}, {"file_name", detections.frames[i]}});
    for (const auto& [object, box, probability] : detections.detections[i]) {
      entries.push_back({{"image_id", i + 1},
                         {"category_id", object + 1},
                         {"bbox", {box.x, box.y, box.width, box.height}},
                         {"score", probability}});
    }
  }
  write_file(results, entries.dump() + "\n");
  write_file(index, names.dump() + "\n");
}

}  // namespace roomlab::exchange
