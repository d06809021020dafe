#include "roomlab/exchange/detections.hpp"

#include <fmt/ranges.h>

#include <set>

#include "roomlab/core/json.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/soundness.hpp"

namespace roomlab::exchange {
namespace {

namespace fs = std::filesystem;

std::string id_text(const Json& id) {
  return id.is_string() ? id.get<std::string>() : fmt::to_string(id.get<double>());
}

/// What a COCO file's images or categories are called, by id.
std::map<std::string, std::string> names_by_id(const Json& index, const char* list, const char* field) {
  std::map<std::string, std::string> names;
  for (const Json& entry : index.at(list))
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
      loose_.emplace(bare(id), std::pair(fs::path(id).parent_path(), i));
    }
  }

  std::optional<std::size_t> find(const std::string& name) const {
    for (const std::string& id : {name, fs::path(name).replace_extension().string()}) {
      if (const auto found = exact_.find(id); found != exact_.end()) return found->second;
    }
    std::optional<std::size_t> found;
    for (auto [entry, end] = loose_.equal_range(bare(name)); entry != end; ++entry) {
      const auto& [folder, frame] = entry->second;
      if (!end_alike(folder, fs::path(name).parent_path())) continue;
      if (found) throw InputError("the image '{}' could be any of several frames", name);
      found = frame;
    }
    return found;
  }

 private:
  static std::string bare(const std::string& name) {
    const std::string stem = fs::path(name).stem();
    return stem.substr(std::min(stem.find_first_not_of('0'), stem.size()));
  }

  /// "office/0200" is not "kitchen/0200", though "/photos/kitchen/0200" and "0200" may be.
  static bool end_alike(const fs::path& a, const fs::path& b) {
    if (a.filename().empty() || b.filename().empty() || a == "." || b == ".") return true;
    return a.filename() == b.filename() && end_alike(a.parent_path(), b.parent_path());
  }

  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::pair<fs::path, std::size_t>> loose_;  ///< To a folder and a frame.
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

Detection detection_of(const Json& entry, int object) {
  const auto box = entry.at("bbox").get<std::vector<float>>();
  const auto score = entry.at("score").get<float>();
  if (!has_length(box, 4) || !(box[2] >= 0 && box[3] >= 0))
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
  const Json index = read_json(file);
  return about(file.string(), [&] {
    return CocoIndex{names_by_id(index, "images", "file_name"), names_by_id(index, "categories", "name")};
  });
}

/// The image's and the class's names.
std::pair<std::string, std::string> names_in(const Json& entry, const std::optional<CocoIndex>& index) {
  const std::string image = id_text(entry.at("image_id"));
  if (!index) {
    const Json& category = entry.contains("category_name") ? entry["category_name"] : entry.at("category_id");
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
  const Json entries = read_json(results);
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
    about(fmt::format("{}: detection {}", results.string(), i + 1), [&] {
      const auto [image, category] = names_in(entries[i], names);
      const auto object = objects.find(label_key(category));
      if (object == objects.end()) {
        other_classes.insert(category);
      } else if (const std::optional<std::size_t> frame = finder.find(image)) {
        imported.detections.detections[*frame].push_back(detection_of(entries[i], object->second));
        undetected.erase(frames.objects[object->second]);
      }
    });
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
  Json entries = Json::array();
  Json names{{"images", Json::array()}, {"categories", Json::array()}, {"annotations", Json::array()}};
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
