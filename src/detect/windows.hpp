#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "roomlab/core/box.hpp"
#include "roomlab/detect/model.hpp"

namespace roomlab::detect {

/// The windows of one size, evenly spaced over a picture. The one in column x and row y has the number
/// y * pitch + x. Where the pitch is greater than the number of columns, some numbers are unused.
struct Grid {
  Box first{};
  cv::Size2f step{};
  cv::Size count{1, 1};
  int pitch = 1;

  std::size_t numbers() const { return (count.height - 1) * pitch + count.width; }
  Box window(int number) const {
    const int row = number / pitch;
    return {first.x + step.width * static_cast<float>(number % pitch),
            first.y + step.height * static_cast<float>(row), first.width, first.height};
  }
};

/// With channel features, a window is cut into this many pieces each way, and has a margin of one more.
inline constexpr int kPieces = 4;

/// All the windows of a picture.
///
/// With histograms they are the paper's: five shapes that grow by half their first size, 92,117 windows
/// at 320x240. With channels, width and height each grow by a factor of √2, and windows are one piece
/// apart, so that neighbours share the means of their pieces.
std::vector<Grid> window_grids(cv::Size picture, const Design& design);

/// A range that holds nearly all the boxes, with room to spare.
ShapeRange shape_range_of(const std::vector<Box>& boxes);

}  // namespace roomlab::detect
