#pragma once

// One reader a format. Each lists what the annotation files say, and opens no picture.

#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/manifest.hpp"

namespace roomlab::corpus {

Listing list_frames(const Manifest& manifest);

/// One COCO file, whose file names are taken from `pictures`.
Listing list_coco_file(const std::filesystem::path& file, const std::filesystem::path& pictures);

void import_tags(const Manifest& manifest, const std::filesystem::path& output);
void import_listing(const Listing& listing, const Manifest& manifest, const std::filesystem::path& output,
                    const Progress& progress);

/// The side that a word such as "Train", "val" or "test2017" names, if any.
Side side_named(std::string_view word);

/// A path that an annotation file gives, which may have been written on Windows.
std::filesystem::path path_from(const std::filesystem::path& folder, std::string_view written);

/// The file's path from the root. A corpus holds no other, so that it is the same wherever it was made.
std::string name_under(const std::filesystem::path& root, const std::filesystem::path& file);

}  // namespace roomlab::corpus
