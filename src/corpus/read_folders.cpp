// Corpora that are labelled by where their files lie: [train/ or test/] class/ [room/] [rgb/ or depth/] file.

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {
namespace {

const std::vector<std::string> kColourFolders{"rgb", "color", "colour", "image", "images"};
const std::vector<std::string> kDepthFolders{"depth", "depths"};
const std::vector<std::string> kBackgroundFolders{"background", "BACKGROUND_Google", "negatives"};
constexpr auto kNotAPicture = "it is not a JPEG, PNG, BMP, TIFF, WebP or PNM picture";

/// What a file's folders say of it.
struct Place {
  Side side = Side::unstated;
  std::vector<std::string> folders{};  ///< The class, then the room.
  bool is_depth = false;

  std::string room() const { return folders.size() > 1 ? folders[0] + "/" + folders[1] : ""; }
};

Place place_of(const std::filesystem::path& root, const std::filesystem::path& file) {
  Place place{.is_depth = is_point_cloud(file)};
  for (const std::filesystem::path& part : std::filesystem::path(name_under(root, file)).parent_path()) {
    const std::string name = part.string();
    // Inside a class, "test" is a side, but "test2" is a room.
    const bool may_be_side =
        place.folders.empty() ||
        (place.folders.size() == 1 && std::isdigit(static_cast<unsigned char>(name.back())) == 0);
    if (may_be_side && place.side == Side::unstated && side_named(name) != Side::unstated) {
      place.side = side_named(name);
    } else if (find_label(kDepthFolders, name)) {
      place.is_depth = true;
    } else if (!find_label(kColourFolders, name)) {
      place.folders.push_back(name);
    }
  }
  return place;
}

void add_recording(Listing& listing, const std::filesystem::path& folder, const Place& place,
                   const Manifest& manifest) {
  Manifest part = manifest;
  part.root = folder;
  Listing recording = list_tum(part);
  for (Entry& entry : recording.entries) {
    entry.scene = place.folders[0];
    entry.room = place.folders.size() > 1 ? place.room() : place.folders[0];
    entry.side = place.side;
    listing.entries.push_back(std::move(entry));
  }
  std::ranges::move(recording.skipped, std::back_inserter(listing.skipped));
}

/// Lists the recordings in TUM layout, and takes their files out of `files`.
void take_recordings(Listing& listing, std::vector<std::filesystem::path>& files, const Manifest& manifest) {
  std::vector<std::string> folders;
  for (const std::filesystem::path& file : files) {
    if (file.filename() != "rgb.txt") continue;
    const Place place = place_of(manifest.root / manifest.images, file);
    if (place.folders.empty()) continue;
    add_recording(listing, file.parent_path(), place, manifest);
    folders.push_back(file.parent_path().string() + "/");
  }
  std::erase_if(files, [&](const std::filesystem::path& file) {
    return std::ranges::any_of(folders,
                               [&](const std::string& folder) { return file.native().starts_with(folder); });
  });
}

}  // namespace

Listing list_folders(const Manifest& manifest) {
  const std::filesystem::path root = manifest.root / manifest.images;
  std::vector<std::filesystem::path> files = files_under(root);
  Listing listing;
  take_recordings(listing, files, manifest);
  // A picture and a depth file with one name, in one room, are one frame.
  std::map<std::tuple<Side, std::vector<std::string>, std::filesystem::path>, std::size_t> frames;
  for (const std::filesystem::path& file : files) {
    const Place place = place_of(root, file);
    if (!is_picture(file) && !is_point_cloud(file)) {
      listing.skipped.push_back({file, kNotAPicture});
    } else if (place.folders.empty()) {
      listing.skipped.push_back({file, "it is not in the folder of a class"});
    } else {
      const auto slot = place.is_depth ? &Entry::depth : &Entry::colour;
      const auto [frame, is_new] = frames.try_emplace({place.side, place.folders, file.stem()});
      if (is_new || !(listing.entries[frame->second].*slot).empty()) {
        frame->second = listing.entries.size();
        listing.entries.push_back({.scene = place.folders[0], .room = place.room(), .side = place.side});
      }
      listing.entries[frame->second].*slot = file;
    }
  }
  return listing;
}

Listing list_crops(const Manifest& manifest) {
  Listing listing = list_folders(manifest);
  for (Entry& entry : listing.entries) {
    const std::string object = std::exchange(entry.scene, "");
    if (!find_label(kBackgroundFolders, object)) entry.boxes.push_back({object, {0, 0, 1, 1}});
    entry.relative_boxes = true;
  }
  return listing;
}

}  // namespace roomlab::corpus
