// A table with a row a frame.

#include <map>

#include "corpus/readers.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

constexpr auto kFrameTable = "frames.csv";

Entry entry_of_row(const CsvRow& row, const std::filesystem::path& pictures, const Manifest& manifest) {
  Entry entry{.id = std::string(row["id"]),
              .colour = path_from(pictures, row["image|file|filename|path|rgb"]),
              .depth = path_from(pictures, row["depth"]),
              .scene = std::string(row["scene|label|class"]),
              .room = std::string(row["room|series"]),
              .side = side_of_row(row),
              .caption = std::string(row["caption"])};
  if (entry.colour.empty() && entry.depth.empty())
    throw InputError("{}: names no image or depth", row.where());
  if (!row["time"].empty()) entry.time = row.number("time");
  // Frames with times are a recording, whose neighbours must not end up on both sides.
  if (entry.time && entry.room.empty()) entry.room = fmt::format("{}/{}", manifest.name, entry.scene);
  for (const std::string_view tag : split_words(row["tags"], manifest.tag_separators))
    entry.tags.emplace_back(tag);
  return entry;
}

Listing read_frame_table(const std::filesystem::path& table, const std::filesystem::path& pictures,
                         const Manifest& manifest) {
  Listing listing;
  std::map<std::string, std::size_t> lines;
  read_csv(table, {"image|file|filename|path|rgb|depth"}, [&](const CsvRow& row) {
    const Entry& entry = listing.entries.emplace_back(entry_of_row(row, pictures, manifest));
    const std::string name = entry.id.empty() ? name_under(pictures, entry.file()) : entry.id;
    if (const auto [first, is_new] = lines.emplace(name, row.line); !is_new) {
      throw InputError("{}: '{}' is already on line {}", row.where(), name, first->second);
    }
  });
  return listing;
}

void add_boxes(Listing& listing, const Listing& boxed, const std::filesystem::path& table) {
  listing.objects = boxed.objects;
  listing.skipped = boxed.skipped;
  std::multimap<std::filesystem::path, Entry*> frames;
  for (Entry& entry : listing.entries) frames.emplace(entry.file(), &entry);
  bool matched = false;
  for (const Entry& image : boxed.entries) {
    for (auto [row, end] = frames.equal_range(image.colour); row != end; ++row) {
      Entry& frame = *row->second;
      frame.boxes.insert(frame.boxes.end(), image.boxes.begin(), image.boxes.end());
      frame.relative_boxes = image.relative_boxes;
      frame.stated_size = image.stated_size;
      if (frame.side == Side::unstated) frame.side = image.side;
      matched = true;
    }
  }
  if (!matched && !boxed.entries.empty()) {
    throw InputError("{}: lists none of the pictures that have boxes, such as '{}'", table.string(),
                     name_under(table.parent_path(), boxed.entries[0].colour));
  }
}

}  // namespace

Listing list_frames(const Manifest& manifest) {
  const auto table = manifest.root / (manifest.annotations.empty() ? kFrameTable : manifest.annotations);
  const auto pictures = manifest.root / manifest.images;
  Listing listing = read_frame_table(table, pictures, manifest);
  if (const auto boxes = manifest.root / "objects.json"; std::filesystem::exists(boxes)) {
    Listing boxed = list_coco_file(boxes);
    for (Entry& entry : boxed.entries) entry.colour = path_from(pictures, entry.colour.string());
    add_boxes(listing, boxed, table);
  }
  return listing;
}

Listing with_frame_table(Listing boxed, const Manifest& manifest) {
  const auto table = manifest.root / kFrameTable;
  if (!std::filesystem::exists(table)) return boxed;
  Listing listing = read_frame_table(table, manifest.root, manifest);
  add_boxes(listing, boxed, table);
  return listing;
}

}  // namespace roomlab::corpus
