#include "detect/windows.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace roomlab::detect {
namespace {

std::vector<Grid> paper_grids(cv::Size picture, int smallest) {
  using features::IntegralHistograms;
  // The stride is half the smallest side, as the growth is, and a whole number of cells.
  const int stride = smallest / (2 * IntegralHistograms::kCell) * IntegralHistograms::kCell;
  std::vector<Grid> grids;
  for (const cv::Size shape : {cv::Size(1, 1), {1, 2}, {1, 3}, {2, 1}, {3, 1}}) {
    for (cv::Size size = shape * 2 * stride;; size += shape * stride) {
      if (size.width > picture.width || size.height > picture.height) break;
      if (size.area() > IntegralHistograms::kMaxArea) break;
      const cv::Size count = (picture - size) / stride + cv::Size(1, 1);
      grids.push_back({{0, 0, static_cast<float>(size.width), static_cast<float>(size.height)},
                       cv::Size(stride, stride),
                       count,
                       count.width});
    }
  }
  return grids;
}

/// The numbers of pieces that a side of the picture is cut into, from the most to a single window's.
std::vector<int> cuts(int side, int smallest) {
  std::vector<int> counts;
  for (int size = 0; counts.empty() || counts.back() > kPieces; ++size) {
    const double window = smallest * std::pow(std::numbers::sqrt2, size);
    counts.push_back(std::max(cvRound(kPieces * side / window), kPieces));
  }
  return counts;
}

std::vector<Grid> channel_grids(cv::Size picture, int smallest) {
  constexpr float kMostElongated = 7;
  std::vector<Grid> grids;
  for (const int down : cuts(picture.height, smallest)) {
    for (const int across : cuts(picture.width, smallest)) {
      const cv::Size2f piece(static_cast<float>(picture.width) / static_cast<float>(across),
                             static_cast<float>(picture.height) / static_cast<float>(down));
      if (piece.width > kMostElongated * piece.height || piece.height > kMostElongated * piece.width)
        continue;
      grids.push_back({{0, 0, kPieces * piece.width, kPieces * piece.height},
                       piece,
                       {across - kPieces + 1, down - kPieces + 1},
                       across + 2});
    }
  }
  return grids;
}

}  // namespace

std::vector<Grid> window_grids(cv::Size picture, const Design& design) {
  return design.features == Features::histograms ? paper_grids(picture, design.smallest_window)
                                                 : channel_grids(picture, design.smallest_window);
}

ShapeRange shape_range_of(const std::vector<Box>& boxes) {
  std::vector<float> aspects;
  std::vector<float> areas;
  for (const Box& box : boxes) {
    aspects.push_back(box.width / box.height);
    areas.push_back(box.area());
  }
  std::ranges::sort(aspects);
  std::ranges::sort(areas);
  const std::size_t outliers = boxes.size() / 40;
  constexpr float kSpare = 1.25F;
  // Objects that were only seen from close by must still be found across a room.
  constexpr float kAlwaysScanned = 48 * 48;
  return {std::min(aspects[outliers], 2.0F) / kSpare,
          std::max(aspects[aspects.size() - 1 - outliers], 0.5F) * kSpare,
          std::min(areas[outliers] / kSpare, kAlwaysScanned)};
}

}  // namespace roomlab::detect
