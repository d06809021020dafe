#pragma once

// Cues summed over a grid of cells. Neighbouring cells overlap, so that a small shift changes little.

#include <vector>

#include "roomlab/holistic/local.hpp"

namespace roomlab::holistic {

/// A cue's channels, interleaved, with one pixel a cell.
struct CueCells {
  cv::Mat values{};
  /// If positive, each window is divided by the root of its energy plus this much a cell.
  float energy_floor = 0;
};

/// The view's sides are multiples of the cell. `zoom` says how many times it has been shrunk.
CueCells cue_cells(const View& view, Cue cue, int cell, float zoom);

/// The mean of each map, as the channels of one picture.
cv::Mat cell_means(const std::vector<cv::Mat1f>& maps, int cell);

}  // namespace roomlab::holistic
