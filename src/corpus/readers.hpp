#pragma once

// One reader a format. Each lists what the annotation files say, and opens no picture.

#include <span>

#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/csv.hpp"
#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/manifest.hpp"

namespace roomlab::corpus {

Listing list_frames(const Manifest& manifest);
Listing list_folders(const Manifest& manifest);
Listing list_crops(const Manifest& manifest);
Listing list_tum(const Manifest& manifest);
Listing list_coco(const Manifest& manifest);
Listing list_voc(const Manifest& manifest);
Listing list_yolo(const Manifest& manifest);
Listing list_labelme(const Manifest& manifest);

/// Formats of boxes know no scenes, rooms or depth. If the root has a frames.csv, the result is its
/// frames with these boxes.
Listing with_frame_table(Listing boxed, const Manifest& manifest);

/// Gives each room its first spelling. "Anna 1" and "anna_1" would otherwise be free to part.
void respell_rooms(Listing& listing);

// What one file says. An entry's `colour` is the picture's name as written there.
Listing list_coco_file(const std::filesystem::path& file);
Entry read_labelme_xml(const std::filesystem::path& file, std::vector<Skipped>& skipped);

void import_tags(const Manifest& manifest, const std::filesystem::path& output);
void import_listing(Listing listing, const Manifest& manifest, const std::filesystem::path& output,
                    const Progress& progress);

/// The side that a word such as "Train", "val" or "test2017" names, if any.
Side side_named(std::string_view word);
/// The side that one of a file's folders under the root names.
Side side_of_folders(const std::filesystem::path& root, const std::filesystem::path& file);
/// The side in the column "split", if there is one.
Side side_of_row(const CsvRow& row);

/// The manifest's annotation files that have one of these extensions.
std::vector<std::filesystem::path> annotation_files(const Manifest& manifest,
                                                    const std::vector<std::string>& extensions);
bool has_extension(const std::filesystem::path& file, const std::vector<std::string>& extensions);

/// A path that an annotation file gives, which may have been written on Windows.
std::filesystem::path path_from(const std::filesystem::path& folder, std::string_view written);

/// The file's path from the root. A corpus holds no other, so that it is the same wherever it was made.
std::string name_under(const std::filesystem::path& root, const std::filesystem::path& file);

/// The smallest box around the points, in whatever order they were drawn.
Box bounds_of(std::span<const cv::Point2f> points);

}  // namespace roomlab::corpus
