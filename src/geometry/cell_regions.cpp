// Cells are compared with the plane of their region so far, where the paper compares neighbours. A
// region then cannot creep round a curve, and leaves RANSAC nothing to do.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "geometry/segmenter.hpp"

namespace roomlab::geometry {
namespace {

/// Decides which cells belong to one plane.
class CellTest {
 public:
  CellTest(const Plane& plane, const Cells& cells, const Camera& camera, const PlaneOptions& options)
      : plane_(plane),
        tolerance_(plane, options),
        max_tilt_(radians(options.max_angle) * plane.nearness()),
        cells_per_radian_(camera.fx / cells.side) {}

  bool accepts(const CellParticle& cell) const {
    const float tilt_x = cell.slope_x - plane_.a;
    const float tilt_y = cell.slope_y - plane_.b;
    // Noise tilts a cell by about its own size over the cell's width.
    const float max_tilt = max_tilt_ + (tolerance_.absolute + cell.noise) * cells_per_radian_;
    const float offset = std::abs(cell.w - plane_.at(cell.x, cell.y));
    const bool conormal = tilt_x * tilt_x + tilt_y * tilt_y < max_tilt * max_tilt;  // Eq. 9
    const bool coplanar = offset < tolerance_.at(cell.w) / 2 + cell.noise / 4;      // Eq. 10
    return conormal && coplanar;
  }

 private:
  Plane plane_;
  Tolerance tolerance_;
  float max_tilt_;
  float cells_per_radian_;
};

bool is_planar(const CellParticle& cell, const PlaneOptions& options) {
  const Tolerance facing({.c = cell.w}, options);
  return cell.w > 0 && cell.deviation < facing.at(cell.w) / 2 + 2 * cell.noise;
}

class CellGrower {
 public:
  CellGrower(const Cells& cells, const Camera& camera, const PlaneOptions& options)
      : cells_(cells),
        camera_(camera),
        options_(options),
        patchwork_{.labels = cv::Mat1i(cells.size, -1), .moments = {}, .cell = cells.side},
        stride_(cells.size.width + 1),
        free_((cells.size.height + 2) * stride_) {
    for (int row = 0; row < cells.size.height; ++row) {
      for (int column = 0; column < cells.size.width; ++column) {
        is_free({column, row}) = static_cast<std::uint8_t>(is_planar(particle({column, row}), options));
      }
    }
  }

  /// Starts a region from each block of this shape whose cells are all free and lie in one plane.
  void sow(cv::Size block) {
    const int step = std::max(1, std::min(block.width, block.height) / 2);
    for (int row = 0; row + block.height <= cells_.size.height; row += step) {
      for (int column = 0; column + block.width <= cells_.size.width; column += step) {
        if (all_free({{column, row}, block})) try_seed({{column, row}, block});
      }
    }
  }

  Patchwork finish() && { return std::move(patchwork_); }

 private:
  const CellParticle& particle(cv::Point at) const {
    return cells_.particles[at.y * cells_.size.width + at.x];
  }
  std::uint8_t& is_free(cv::Point at) { return free_[(at.y + 1) * stride_ + at.x]; }

  bool all_free(const cv::Rect& block) {
    for (int row = block.y; row < block.br().y; ++row) {
      for (int column = block.x; column < block.br().x; ++column) {
        if (is_free({column, row}) == 0) return false;
      }
    }
    return true;
  }

  void try_seed(const cv::Rect& block) {
    members_.clear();
    Moments moments;
    for (int row = block.y; row < block.br().y; ++row) {
      for (int column = block.x; column < block.br().x; ++column) {
        moments += particle(members_.emplace_back(column, row)).moments;
      }
    }
    const CellTest test(moments.fit(), cells_, camera_, options_);
    if (std::ranges::all_of(members_, [&](cv::Point member) { return test.accepts(particle(member)); })) {
      grow(moments, test);
    }
  }

  /// Breadth first, so that the plane is never trusted far from the cells that it was fitted to.
  void grow(Moments moments, CellTest test) {
    constexpr double kRefitAfterGrowth = 1.25;
    for (const cv::Point& member : members_) is_free(member) = 0;
    double fitted = moments.n;
    const auto visit = [&](int column, int row) {
      const cv::Point at(column, row);
      if (is_free(at) == 0 || !test.accepts(particle(at))) return;
      is_free(at) = 0;
      members_.push_back(at);
      moments += particle(at).moments;
    };
    for (std::size_t next = 0; next < members_.size();) {
      const cv::Point from = members_[next++];
      visit(from.x - 1, from.y);
      visit(from.x + 1, from.y);
      visit(from.x, from.y - 1);
      visit(from.x, from.y + 1);
      if (moments.n > kRefitAfterGrowth * fitted) {
        test = CellTest(moments.fit(), cells_, camera_, options_);
        fitted = moments.n;
      }
    }
    for (const cv::Point& member : members_)
      patchwork_.labels(member) = static_cast<int>(patchwork_.moments.size());
    patchwork_.moments.push_back(moments);
  }

  const Cells& cells_;
  const Camera& camera_;
  const PlaneOptions& options_;
  Patchwork patchwork_;
  int stride_;
  std::vector<std::uint8_t>
      free_;  ///< Planar and in no region yet. A rim of zeros stops growth at the edges.
  std::vector<cv::Point> members_;
};

}  // namespace

Patchwork grow_cell_regions(const Cells& cells, const Camera& camera, const PlaneOptions& options) {
  CellGrower grower(cells, camera, options);
  // Large blocks go first, as they give the surest planes. The last two find narrow strips.
  for (const cv::Size block :
       {cv::Size(8, 8), cv::Size(4, 4), cv::Size(2, 2), cv::Size(4, 1), cv::Size(1, 4)}) {
    grower.sow(block);
  }
  return std::move(grower).finish();
}

}  // namespace roomlab::geometry
