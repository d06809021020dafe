// What all formats share: one spelling for each label, pictures checked, and boxes fitted to them.

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include "corpus/batches.hpp"
#include "corpus/capture.hpp"
#include "corpus/lens.hpp"
#include "corpus/readers.hpp"
#include "corpus/vocabulary.hpp"
#include "roomlab/corpus/merge.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

/// Scenes or objects under the names that experiments use.
class ClassList {
 public:
  explicit ClassList(const Manifest& manifest) : manifest_(manifest) {}

  int add(const std::string& label) {
    if (const auto known = numbers_.find(label); known != numbers_.end()) return known->second;
    if (label_key(label).empty())
      throw InputError("{}: an annotation file has a class with no name", manifest_.root.string());
    const std::vector<std::string> names = names_for(label, manifest_.aliases);
    if (names.size() > 1) {
      throw InputError("[aliases] gives '{}' to both '{}' and '{}', but a box or frame has one class", label,
                       names[0], names[1]);
    }
    return numbers_[label] = vocabulary_.add(names.empty() ? trimmed(label) : names[0]);
  }
  int number_of(const std::string& label) const { return numbers_.at(label); }
  const std::vector<std::string>& names() const { return vocabulary_.names(); }

 private:
  const Manifest& manifest_;
  Vocabulary vocabulary_;
  std::unordered_map<std::string, int> numbers_;
};

struct Classes {
  ClassList scenes;
  ClassList objects;
  bool validation_trains = false;  ///< Validation frames are the test side only where there is no other.
};

Classes gather_classes(const Listing& listing, const Manifest& manifest) {
  Classes classes{ClassList(manifest), ClassList(manifest)};
  std::set<std::pair<std::string, std::string>> scenes;
  std::set<std::pair<std::string, std::string>> objects;
  for (const Entry& entry : listing.entries) {
    if (!entry.scene.empty()) scenes.emplace(label_key(entry.scene), entry.scene);
    for (const LabelledBox& box : entry.boxes) objects.emplace(label_key(box.label), box.label);
    classes.validation_trains |= entry.side == Side::test;
  }
  for (const std::string& name : listing.objects) classes.objects.add(name);
  for (const std::string& name : objects | std::views::values) classes.objects.add(name);
  for (const std::string& name : scenes | std::views::values) classes.scenes.add(name);
  return classes;
}

/// Where some frames have a side, one without could only be put on a side by guessing.
void skip_frames_without_side(Listing& listing) {
  const auto is_unstated = [](const Entry& entry) { return entry.side == Side::unstated; };
  if (std::ranges::all_of(listing.entries, is_unstated)) return;
  for (const Entry& entry : listing.entries | std::views::filter(is_unstated)) {
    listing.skipped.push_back(
        {entry.file(), "it is in none of train, val and test, though other frames are"});
  }
  std::erase_if(listing.entries, is_unstated);
}

/// The cache watches the root, and would not see a change to a file elsewhere.
void refuse_files_outside(const Listing& listing, const std::filesystem::path& root) {
  for (const Entry& entry : listing.entries) {
    for (const std::filesystem::path& file : {entry.colour, entry.depth}) {
      if (file.empty() || !name_under(root, file).starts_with("../")) continue;
      throw InputError("{}: is outside the root {}; choose a root that holds the pictures too", file.string(),
                       root.string());
    }
  }
}

Record labels_of(const Entry& entry, const Classes& classes, const Manifest& manifest) {
  const bool trains =
      entry.side == Side::train || (entry.side == Side::validation && classes.validation_trains);
  Record record{.id = entry.id.empty() ? name_under(manifest.root, entry.file()) : entry.id,
                .room = entry.room,
                .scene = entry.scene.empty() ? -1 : classes.scenes.number_of(entry.scene),
                .fold = entry.side == Side::unstated ? kNoSide
                        : trains                     ? 0
                                                     : -1,
                .caption = entry.caption,
                .time = entry.time,
                .pose = entry.pose};
  Vocabulary tags;
  for (const std::string& tag : entry.tags) {
    tags.add(tag);
    for (const std::string& name : names_for(tag, manifest.aliases)) tags.add(name);
  }
  record.tags = tags.names();
  return record;
}

Box stretched(const Box& box, float across, float down) {
  return {box.x * across, box.y * down, box.width * across, box.height * down};
}

/// The part of a box that is inside the stored picture. It has no area if there is none.
Box fitted(Box box, const Entry& entry, const Capture& captured) {
  const cv::Size2f original = captured.original_size;
  const cv::Size2f stored = captured.frame.size();
  if (entry.relative_boxes) box = stretched(box, original.width, original.height);
  box = stretched(undistorted(box, captured.lens), stored.width / original.width,
                  stored.height / original.height);
  if (box.x >= 0 && box.y >= 0 && box.right() <= stored.width && box.bottom() <= stored.height) return box;
  const cv::Rect2f inside = cv::Rect2f(box.x, box.y, box.width, box.height) & cv::Rect2f({}, stored);
  return {inside.x, inside.y, inside.width, inside.height};
}

struct Imported {
  Record record{};
  std::optional<EncodedFrame> frame{};
  float median_depth = 0;
  std::vector<Skipped> skipped{};
};

Imported import_entry(const Entry& entry, const Classes& classes, const Manifest& manifest) {
  Imported imported{labels_of(entry, classes, manifest)};
  try {
    Capture captured = capture(entry, manifest.sensor);
    const cv::Size size = captured.original_size;
    if (!entry.stated_size.empty() && entry.stated_size != size) {
      const bool is_turned = entry.stated_size == cv::Size(size.height, size.width);
      throw BadFrame(entry.file(),
                     fmt::format("it is {}x{}, but its boxes were drawn on {}x{}{}", size.width, size.height,
                                 entry.stated_size.width, entry.stated_size.height,
                                 is_turned ? ", perhaps by a tool that ignores EXIF rotation" : ""));
    }
    for (const auto& [label, drawn, ignored] : entry.boxes) {
      const Box box = fitted(drawn, entry, captured);
      if (box.width > 0 && box.height > 0) {
        imported.record.annotations.push_back({classes.objects.number_of(label), box, ignored});
      } else {
        imported.skipped.push_back(
            {entry.file(), fmt::format("a box of '{}' has no area in the picture", label)});
      }
    }
    imported.median_depth = median_depth(captured.frame.depth);
    imported.frame = encode(std::move(captured));
  } catch (const BadFrame& fault) {
    imported.skipped.push_back({fault.file, fault.reason});
  }
  return imported;
}

}  // namespace

void import_listing(Listing listing, const Manifest& manifest, const std::filesystem::path& output,
                    const Progress& progress) {
  refuse_files_outside(listing, manifest.root);
  skip_frames_without_side(listing);
  const Classes classes = gather_classes(listing, manifest);
  CorpusWriter writer(output, classes.scenes.names(), classes.objects.names());
  std::vector<Skipped>& skipped = listing.skipped;
  std::set<std::string> ids;
  std::map<std::string, std::string> room_of_picture;
  std::vector<float> depths;
  const auto store = [&](std::size_t i, Imported& imported) {
    Record& record = imported.record;
    skipped.insert(skipped.end(), imported.skipped.begin(), imported.skipped.end());
    if (!imported.frame) return;
    if (!ids.insert(record.id).second) {
      throw InputError("{}: is listed twice, as '{}'", listing.entries[i].file().string(), record.id);
    }
    // A photo is a room of its own, which its copies share, so that no split or fold parts them.
    if (record.room.empty())
      record.room = room_of_picture.emplace(imported.frame->fingerprint(), record.id).first->second;
    if (imported.median_depth > 0) depths.push_back(imported.median_depth);
    writer.add(record, *imported.frame);
  };
  make_then_use(
      listing.entries.size(),
      [&](std::size_t i) { return import_entry(listing.entries[i], classes, manifest); }, store, progress);

  if (ids.empty() && skipped.empty()) {
    throw InputError("{}: has no frames in the format '{}'", manifest.root.string(), manifest.format);
  }
  if (ids.empty())
    throw InputError("{}: {}; no frame can be used", skipped.back().file, skipped.back().reason);
  std::ranges::sort(depths);
  if (!depths.empty()) check_depth_range(depths[depths.size() / 2], manifest.sensor, manifest.root);
  for (Skipped& item : skipped) item.file = name_under(manifest.root, item.file);
  writer.finish(skipped);
}

}  // namespace roomlab::corpus
