#pragma once

// What the vector kernels of this module share. Include it before Highway.

#include <algorithm>
#include <functional>
#include <opencv2/core.hpp>

#include "roomlab/core/parallel.hpp"

// The kernels keep vectors in arrays and structs, which those of unknown size do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

namespace roomlab::geometry {

inline constexpr int kMostLanes = 16;
inline constexpr int kRim = 2;

/// A picture inside a rim of zeros, which is kRim wide and has room for one more vector on the right.
/// Kernels can then read neighbours, and write whole vectors, with no special case for the edges.
template <class T>
cv::Mat_<T> rimmed(cv::Size size) {
  cv::Mat_<T> whole(size.height + 2 * kRim, size.width + 2 * kRim + kMostLanes);
  for (int v = 0; v < whole.rows; ++v) {
    const bool inside = v >= kRim && v < kRim + size.height;
    std::fill_n(whole[v], kRim, T{});
    std::fill(whole[v] + kRim + (inside ? size.width : 0), whole[v] + whole.cols, T{});
  }
  return whole(cv::Rect({kRim, kRim}, size));
}

inline cv::Mat1f rimmed_copy(const cv::Mat1f& picture) {
  cv::Mat1f copy = rimmed<float>(picture.size());
  picture.copyTo(copy);
  return copy;
}

/// Calls `body` for each row, in parallel, with `grain` rows to a task.
inline void for_each_row(int rows, int grain, const std::function<void(int)>& body) {
  parallel_for((rows + grain - 1) / grain, [&](std::size_t task) {
    const int first = static_cast<int>(task) * grain;
    for (int row = first; row < std::min(rows, first + grain); ++row) body(row);
  });
}

}  // namespace roomlab::geometry
