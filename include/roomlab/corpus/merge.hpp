#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "roomlab/core/dataset.hpp"

namespace roomlab::corpus {

/// The fold of an imported frame that its files put on neither side. Beside frames that have a side,
/// only these are for a split to divide.
inline constexpr int kNoSide = -2;

struct Part {
  std::string name;
  std::filesystem::path file;
};

/// Writes one corpus with the frames, or the tag records, of all parts, and returns its warnings.
///
/// Classes are matched by label. Each frame keeps its side, so a benchmark's test rooms stay its test
/// rooms. Frames and rooms of the first part keep their names, and the others' start with their part's.
/// Objects that a part does not know are `unboxed` in its frames.
std::vector<std::string> merge_corpora(std::span<const Part> parts, const std::filesystem::path& output);

/// As `open_dataset`, but with the annotations of core/unboxed.hpp, which only those who train or judge
/// detectors can tell from boxes.
Dataset open_for_detectors(const std::filesystem::path& path);

}  // namespace roomlab::corpus
