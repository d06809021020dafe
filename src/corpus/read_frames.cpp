#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/csv.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

Side side_of_row(const CsvRow& row) {
  if (!row.column("split")) return Side::unstated;
  const Side side = side_named(row["split"]);
  if (side == Side::unstated) {
    throw InputError("{}: the split '{}' must be train, val or test", row.where(), row["split"]);
  }
  return side;
}

Entry entry_of_row(const CsvRow& row, const Manifest& manifest) {
  const std::filesystem::path pictures = manifest.root / manifest.images;
  Entry entry{.id = std::string(row["id"]),
              .colour = path_from(pictures, row["image"]),
              .depth = path_from(pictures, row["depth"]),
              .scene = std::string(row["scene"]),
              .room = std::string(row[row.column("room") ? "room" : "series"]),
              .side = side_of_row(row),
              .caption = std::string(row["caption"])};
  if (entry.colour.empty() && entry.depth.empty())
    throw InputError("{}: names no image or depth", row.where());
  if (!row["time"].empty()) entry.time = row.number("time");
  for (const std::string_view tag : split_words(row["tags"], manifest.tag_separators))
    entry.tags.emplace_back(tag);
  return entry;
}

/// A column that is nearly one of ours would otherwise be passed over, and its labels with it.
void refuse_misspelt_columns(const CsvRow& row) {
  for (const std::string name : {"depth", "scene", "room", "split", "caption"}) {
    if (row.column(name) || !row.column(name + "s")) continue;
    throw InputError("{}: the column '{}s' must be called '{}'", row.file.string(), name, name);
  }
}

void add_coco_boxes(Listing& listing, const std::filesystem::path& file, const Manifest& manifest) {
  Listing boxed = list_coco_file(file, manifest.root / manifest.images);
  listing.objects = std::move(boxed.objects);
  std::multimap<std::filesystem::path, Entry*> frames;
  for (Entry& entry : listing.entries)
    frames.emplace(entry.colour.empty() ? entry.depth : entry.colour, &entry);
  std::size_t matched = 0;
  for (const Entry& image : boxed.entries) {
    for (auto [frame, end] = frames.equal_range(image.colour); frame != end; ++frame, ++matched) {
      std::vector<LabelledBox>& boxes = frame->second->boxes;
      boxes.insert(boxes.end(), image.boxes.begin(), image.boxes.end());
      frame->second->stated_size = image.stated_size;
    }
  }
  if (matched == 0 && !boxed.entries.empty()) {
    throw InputError("{}: none of its file names, such as '{}', is in the table's column 'image'",
                     file.string(), name_under(manifest.root / manifest.images, boxed.entries[0].colour));
  }
}

}  // namespace

Listing list_frames(const Manifest& manifest) {
  const auto table = manifest.root / (manifest.annotations.empty() ? "frames.csv" : manifest.annotations);
  Listing listing;
  std::map<std::string, std::size_t> lines;
  read_csv(table, {"image"}, [&](const CsvRow& row) {
    if (listing.entries.empty()) refuse_misspelt_columns(row);
    const Entry& entry = listing.entries.emplace_back(entry_of_row(row, manifest));
    if (entry.id.empty()) return;
    if (const auto [first, is_new] = lines.emplace(entry.id, row.line); !is_new) {
      throw InputError("{}: the id '{}' is already used on line {}", row.where(), entry.id, first->second);
    }
  });
  if (const auto boxes = manifest.root / "objects.json"; std::filesystem::exists(boxes)) {
    add_coco_boxes(listing, boxes, manifest);
  }
  return listing;
}

}  // namespace roomlab::corpus
