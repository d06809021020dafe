#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "geometry/segmenter.hpp"
#include "geometry/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/borders.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::geometry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kMostLanes>;
using Floats = hn::Vec<Tag>;

HWY_INLINE float total(Floats lanes) { return hn::GetLane(hn::SumOfLanes(Tag(), lanes)); }

/// Labels the pixels of `area` that are within tolerance of the plane, and nearer to it than to any
/// plane before. Row 0 of `errors` stands for the top row of the area.
void claim_pixels(const cv::Mat1f& inverse_depth, cv::Rect area, const Camera camera, const Plane plane,
                  const Tolerance tolerance, int label, cv::Mat1f& errors, cv::Mat1i& labels) {
  const Tag d;
  const hn::RebindToSigned<Tag> di;
  const int lanes = hn::Lanes(d);
  const float slope = plane.a / camera.fx;
  for (int j = 0; j < area.height; ++j) {
    const int v = area.y + j;
    const Floats at_zero = hn::Set(d, plane.at(-camera.cx / camera.fx, (v - camera.cy) / camera.fy));
    const float* w_row = inverse_depth[v];
    float* error_row = errors[j];
    int* label_row = labels[v];
    for (int u = area.x; u < area.br().x; u += lanes) {
      const Floats w = hn::LoadU(d, w_row + u);
      const Floats least = hn::LoadU(d, error_row + u);
      const Floats error = hn::Abs(hn::MulAdd(hn::Iota(d, u), hn::Set(d, slope), at_zero) - w);
      const Floats limit = hn::MulAdd(w, hn::Set(d, tolerance.relative), hn::Set(d, tolerance.absolute));
      const auto wins =
          hn::And(hn::And(w > hn::Zero(d), hn::FirstN(d, area.br().x - u)), error < hn::Min(least, limit));
      hn::StoreU(hn::IfThenElse(wins, error, least), d, error_row + u);
      hn::StoreU(hn::IfThenElse(hn::RebindMask(di, wins), hn::Set(di, label), hn::LoadU(di, label_row + u)),
                 di, label_row + u);
    }
  }
}

/// The moments of the pixels of `area` that have this label, in pixels from its corner.
Moments sum_label(const cv::Mat1f& inverse_depth, const cv::Mat1i& labels, cv::Rect area, int label) {
  const Tag d;
  const hn::RebindToSigned<Tag> di;
  const Floats zero = hn::Zero(d);
  const Floats one = hn::Set(d, 1);
  std::array<Floats, 10> sum{zero, zero, zero, zero, zero, zero, zero, zero, zero, zero};
  for (int u = area.x; u < area.br().x; u += hn::Lanes(d)) {
    const auto inside = hn::FirstN(di, area.br().x - u);
    const Floats i = hn::Iota(d, u - area.x);
    Floats j = zero;
    for (int v = area.y; v < area.br().y; ++v, j += one) {
      const auto member =
          hn::RebindMask(d, hn::And(inside, hn::LoadU(di, labels[v] + u) == hn::Set(di, label)));
      const Floats x = hn::IfThenElseZero(member, i);
      const Floats y = hn::IfThenElseZero(member, j);
      const Floats w = hn::IfThenElseZero(member, hn::LoadU(d, inverse_depth[v] + u));
      sum = {sum[0] + hn::IfThenElseZero(member, one),
             sum[1] + x,
             sum[2] + y,
             sum[3] + w,
             hn::MulAdd(x, x, sum[4]),
             hn::MulAdd(x, y, sum[5]),
             hn::MulAdd(y, y, sum[6]),
             hn::MulAdd(x, w, sum[7]),
             hn::MulAdd(y, w, sum[8]),
             hn::MulAdd(w, w, sum[9])};
    }
  }
  return {total(sum[0]), total(sum[1]), total(sum[2]), total(sum[3]), total(sum[4]),
          total(sum[5]), total(sum[6]), total(sum[7]), total(sum[8]), total(sum[9])};
}

/// Leaves a band of rows unclaimed.
void clear_band(cv::Range band, cv::Mat1f& errors, cv::Mat1i& labels) {
  for (int v = band.start; v < band.end; ++v) {
    std::fill_n(labels[v], labels.cols, -1);
    std::fill_n(errors[v - band.start], errors.cols, std::numeric_limits<float>::max());
  }
}

}  // namespace roomlab::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::geometry {
namespace {

HWY_EXPORT(claim_pixels);
HWY_EXPORT(sum_label);
HWY_EXPORT(clear_band);

/// Cells of one row in which a patch may claim pixels.
struct Reach {
  int label = 0;
  int begin = 0;
  int end = 0;
  Moments moments{};
};

/// Each patch reaches one cell beyond its own. Its reaches do not overlap.
std::vector<Reach> reaches_into_row(const Patchwork& patchwork, int row) {
  const cv::Mat1i& labels = patchwork.labels;
  std::vector<Reach> reaches;
  std::vector<int> latest(patchwork.moments.size(), -1);
  for (int column = 0; column < labels.cols; ++column) {
    for (int near = std::max(0, row - 1); near <= std::min(labels.rows - 1, row + 1); ++near) {
      const int label = labels(near, column);
      if (label < 0) continue;
      if (latest[label] < 0 || reaches[latest[label]].end < column - 1) {
        latest[label] = static_cast<int>(reaches.size());
        reaches.push_back({.label = label, .begin = column - 1});
      }
      reaches[latest[label]].end = column + 2;
    }
  }
  return reaches;
}

}  // namespace

Patchwork refine_borders(const Patchwork& patchwork, const Cells& cells, const Camera& camera,
                         const PlaneOptions& options) {
  const cv::Rect picture({0, 0}, cells.inverse_depth.size());
  std::vector<Plane> planes;
  std::vector<Tolerance> tolerances;
  for (const Moments& moments : patchwork.moments) {
    const Plane& plane = planes.emplace_back(moments.fit());
    // A pixel is noisier than the mean of a cell.
    tolerances.emplace_back(plane, options).absolute += 2 * std::sqrt(moments.squared_error(plane));
  }
  cv::Mat1i labels = rimmed<int>(picture.size());
  std::vector<std::vector<Reach>> reaches(cells.size.height);
  for_each_row(cells.size.height, 16, [&](int row) {
    const auto area_of = [&](const Reach& reach) {
      return picture &
             cv::Rect(cv::Point(reach.begin, row) * cells.side, cv::Point(reach.end, row + 1) * cells.side);
    };
    cv::Mat1f errors(cells.side, picture.width + kMostLanes);
    HWY_DYNAMIC_DISPATCH(clear_band)({row * cells.side, std::min(picture.height, (row + 1) * cells.side)},
                                     errors, labels);
    reaches[row] = reaches_into_row(patchwork, row);
    for (const Reach& reach : reaches[row]) {
      HWY_DYNAMIC_DISPATCH(claim_pixels)(cells.inverse_depth, area_of(reach), camera, planes[reach.label],
                                         tolerances[reach.label], reach.label, errors, labels);
    }
    for (Reach& reach : reaches[row]) {
      const cv::Rect area = area_of(reach);
      reach.moments = in_rays(HWY_DYNAMIC_DISPATCH(sum_label)(cells.inverse_depth, labels, area, reach.label),
                              area.tl(), camera);
    }
  });
  std::vector<Moments> moments(planes.size());
  for (const std::vector<Reach>& row : reaches) {
    for (const Reach& reach : row) moments[reach.label] += reach.moments;
  }
  return {labels, std::move(moments)};
}

}  // namespace roomlab::geometry
#endif
