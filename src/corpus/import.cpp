#include "roomlab/corpus/import.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "corpus/capture.hpp"
#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::corpus {
namespace {

using Warnings = std::vector<std::string>;

constexpr auto kTagFormat = "tags";

template <Listing (*list)(const Manifest&)>
Listing list_boxes(const Manifest& manifest) {
  return with_frame_table(list(manifest), manifest);
}

const std::map<std::string, Listing (*)(const Manifest&)> kFrameFormats{
    {"coco", list_boxes<list_coco>},
    {"crops", list_crops},
    {"folders", list_folders},
    {"frames", list_frames},
    {"labelme", list_boxes<list_labelme>},
    {"tum", list_tum},
    {"voc", list_boxes<list_voc>},
    {"yolo", list_boxes<list_yolo>},
};

/// Every scene, object and tag, as the files spell it.
std::vector<std::string> labels_in(const Listing& listing) {
  std::set<std::string> labels(listing.objects.begin(), listing.objects.end());
  for (const Entry& entry : listing.entries) {
    if (!entry.scene.empty()) labels.insert(entry.scene);
    for (const LabelledBox& box : entry.boxes) labels.insert(box.label);
    labels.insert(entry.tags.begin(), entry.tags.end());
  }
  return {labels.begin(), labels.end()};
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names{kTagFormat};
  for (const auto& format : kFrameFormats) names.push_back(format.first);
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> import_corpus(const Manifest& manifest, const std::filesystem::path& output,
                                       const Progress& progress) {
  if (manifest.format == kTagFormat) {
    import_tags(manifest, output);
    return manifest.aliases.empty() ? Warnings{} : idle_aliases(manifest.aliases, open_tags(output).tags);
  }
  const auto format = kFrameFormats.find(manifest.format);
  if (format == kFrameFormats.end()) {
    throw InputError("there is no format '{}'{}", manifest.format,
                     did_you_mean(manifest.format, format_names()));
  }
  manifest.sensor.check();
  if (!std::filesystem::is_directory(manifest.root)) {
    throw InputError("{}: the root of the format '{}' must be a folder; 'annotations' can name a file in it",
                     manifest.root.string(), manifest.format);
  }
  Listing listing;
  try {
    listing = format->second(manifest);
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("{}: {}", error.path1().empty() ? manifest.root.string() : error.path1().string(),
                     error.code().message());
  }
  respell_rooms(listing);
  Warnings warnings = idle_aliases(manifest.aliases, labels_in(listing));
  import_listing(std::move(listing), manifest, output, progress);
  return warnings;
}

EncodedFrame import_picture(std::string bytes, const std::string& source, int max_side) {
  if (bytes.empty()) throw BadFrame(source, "it is empty");
  return encode(capture({.colour = source, .embedded_colour = std::move(bytes)}, {.max_side = max_side}));
}

}  // namespace roomlab::corpus
