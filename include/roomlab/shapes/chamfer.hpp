#pragma once

// Chamfer matching (Eq. 4). Squared distances between pixels are whole numbers, and truncated they fit
// a byte. The score of every position is then a sum of shifted copies of one byte image, one copy for
// each point of the fragment, which vector code adds exactly.

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "roomlab/shapes/fragment.hpp"

namespace roomlab::shapes {

struct ChamferOptions {
  int truncation = 5;
  int directions = 20;
  bool polarity = true;
  int turn_cost = 11;
  int points = 24;
  int stride = 2;
  std::vector<float> scales{0.8F, 1, 1.25F};
  std::vector<float> degrees{0};
  bool mirror = true;

  /// The cost of a point that is far from every boundary.
  int ceiling() const { return truncation * truncation; }
  /// Which of the `directions` planes of the distance transform a point reads.
  int plane_of(const Edgel& point) const;
  /// Every combination of scale, turn and mirroring.
  std::vector<Transformation> transformations() const;

  void describe(OptionList& list);
  void serialize(auto& archive) {
    archive(truncation, directions, polarity, turn_cost, points, stride, scales, degrees, mirror);
  }
};

/// The squared distance transform of a canvas, laid out for matching. With several directions there is
/// a plane for each, in which a boundary also costs `turn_cost` times the square of the planes between them.
class DistanceField {
 public:
  /// Points of a pattern may lie up to `reach` pixels from its centre, along each axis.
  DistanceField(const Edges& edges, int reach, const ChamferOptions& options);

  /// Sums for `lower` to start from. Element (row, column) stands for the pixel `stride` times (column, row).
  cv::Mat1w worst_sums() const;

  /// Where a pattern's points lie in any field of this size, reach and options.
  std::vector<int> offsets(std::span<const Edgel> pattern) const;

  /// Lowers each element to the pattern's sum of costs at that position, if that is less. The sum is K
  /// times d_edge of Eq. 4, so calls for several transformations leave the minimum over them.
  void lower(std::span<const int> offsets, cv::Mat1w& sums) const;

  /// The same sum at one element.
  int sum_at(std::span<const int> offsets, cv::Point element) const;

 private:
  ChamferOptions options_;
  int positions_;  ///< Along each side of the canvas.
  int margin_;     ///< Around the canvas, in pixels; a multiple of the stride.
  int side_;       ///< Of one phase of one plane.
  std::vector<int> column_offsets_;
  std::vector<int> row_offsets_;
  std::vector<std::uint8_t> costs_;
};

/// How far the points lie from the origin, along either axis.
int reach_of(std::span<const Edgel> pattern);

}  // namespace roomlab::shapes
