// Cells are compared with the plane of their region so far, where the paper compares neighbours. A
// region then cannot creep round a curve, and leaves RANSAC nothing to do.

#include <array>
#include <cmath>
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
    const float tolerance = tolerance_.at(cell.w);
    const float tilt_x = cell.slope_x - plane_.a;
    const float tilt_y = cell.slope_y - plane_.b;
    // Noise tilts a cell by about its own size over the cell's width.
    const float max_tilt = max_tilt_ + (tolerance_.absolute + cell.noise) * cells_per_radian_;
    const bool planar = cell.w > 0 && cell.deviation < tolerance / 2 + 2 * cell.noise;
    const bool conormal = tilt_x * tilt_x + tilt_y * tilt_y < max_tilt * max_tilt;  // Eq. 9
    const bool coplanar =
        std::abs(cell.w - plane_.at(cell.x, cell.y)) < tolerance + cell.noise / 2;  // Eq. 10
    return planar && conormal && coplanar;
  }

 private:
  Plane plane_;
  Tolerance tolerance_;
  float max_tilt_;
  float cells_per_radian_;
};

class CellGrower {
 public:
  CellGrower(const Cells& cells, const Camera& camera, const PlaneOptions& options)
      : cells_(cells),
        camera_(camera),
        options_(options),
        patchwork_{.labels = cv::Mat1i(cells.size, -1), .moments = {}, .cell = cells.side} {}

  /// Starts a region from a block of cells, if they are all free and lie in one plane.
  void try_seed(const cv::Rect& block) {
    members_.clear();
    for (int row = block.y; row < block.br().y; ++row) {
      for (int column = block.x; column < block.br().x; ++column) {
        if (patchwork_.labels(row, column) >= 0 || particle({column, row}).w == 0) return;
        members_.emplace_back(column, row);
      }
    }
    Moments moments;
    for (const cv::Point& member : members_) moments += particle(member).moments;
    const CellTest test(moments.fit(), cells_, camera_, options_);
    if (std::ranges::all_of(members_, [&](cv::Point member) { return test.accepts(particle(member)); })) {
      grow(moments, test);
    }
  }

  Patchwork finish() && { return std::move(patchwork_); }

 private:
  const CellParticle& particle(cv::Point at) const {
    return cells_.particles[at.y * cells_.size.width + at.x];
  }

  /// Breadth first, so that the plane is never trusted far from the cells that it was fitted to.
  void grow(Moments moments, CellTest test) {
    constexpr double kRefitAfterGrowth = 1.25;
    const int label = static_cast<int>(patchwork_.moments.size());
    const cv::Rect lattice({0, 0}, cells_.size);
    for (const cv::Point& member : members_) patchwork_.labels(member) = label;
    double fitted = moments.n;
    for (std::size_t next = 0; next < members_.size(); ++next) {
      for (const cv::Point& step : {cv::Point(-1, 0), cv::Point(1, 0), cv::Point(0, -1), cv::Point(0, 1)}) {
        const cv::Point at = members_[next] + step;
        if (!lattice.contains(at) || patchwork_.labels(at) >= 0 || !test.accepts(particle(at))) continue;
        patchwork_.labels(at) = label;
        members_.push_back(at);
        moments += particle(at).moments;
      }
      if (moments.n > kRefitAfterGrowth * fitted) {
        test = CellTest(moments.fit(), cells_, camera_, options_);
        fitted = moments.n;
      }
    }
    patchwork_.moments.push_back(moments);
  }

  const Cells& cells_;
  const Camera& camera_;
  const PlaneOptions& options_;
  Patchwork patchwork_;
  std::vector<cv::Point> members_;
};

}  // namespace

Patchwork grow_cell_regions(const Cells& cells, const Camera& camera, const PlaneOptions& options) {
  CellGrower grower(cells, camera, options);
  // Large blocks go first, as they give the surest planes. The last two find narrow strips.
  for (const cv::Size block :
       {cv::Size(8, 8), cv::Size(4, 4), cv::Size(2, 2), cv::Size(4, 1), cv::Size(1, 4)}) {
    const int stride = std::max(1, std::min(block.width, block.height) / 2);
    for (int row = 0; row + block.height <= cells.size.height; row += stride) {
      for (int column = 0; column + block.width <= cells.size.width; column += stride) {
        grower.try_seed({{column, row}, block});
      }
    }
  }
  return std::move(grower).finish();
}

}  // namespace roomlab::geometry
