#pragma once

// A corpus is one SQLite file that holds labels and encoded pictures. Equal contents give equal
// bytes, so that the cache can tell when nothing has changed. docs/corpora.md has the schema.

#include <filesystem>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::corpus {

/// Reads the labels now, and pictures when `load` asks for them. The dataset keeps the file open.
/// Throws InputError if the file is not a corpus of this version.
Dataset open_dataset(const std::filesystem::path& path);

/// Whether a corpus says which of its frames train and which test.
bool has_own_split(const Dataset& dataset);

inline constexpr int kLossless = 0;

/// Writes any dataset as a corpus, calling its `load`, if it has one, from several threads. Colour
/// is stored as PNG, or as JPEG of the given quality; depth in steps of 0.2 mm, up to 13 m.
///
/// Before the `split` stage has assigned folds, fold 0 marks a training frame and -1 a test frame.
/// A corpus with only one of the two has no split of its own.
void write_dataset(const std::filesystem::path& path, const Dataset& dataset, int jpeg_quality = kLossless,
                   const Progress& progress = {});

}  // namespace roomlab::corpus
