#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "geometry/segmenter.hpp"
#include "geometry/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::geometry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kMostLanes>;
using Floats = hn::Vec<Tag>;

/// Inverts the depth of a band of rows, and sums down each of its columns. With j for the row within
/// the band, the six rows of `sums` get 1, j, j^2, w, j w and w^2 over the valid pixels.
void sum_columns(const cv::Mat1f& depth, cv::Range band, cv::Mat1f& inverse_depth, cv::Mat1f& sums) {
  const Tag d;
  const int lanes = hn::Lanes(d);
  const int columns = depth.cols;
  const Floats zero = hn::Zero(d);
  const Floats one = hn::Set(d, 1);
  for (int u = 0; u < columns; u += lanes) {
    std::array<Floats, 6> sum{zero, zero, zero, zero, zero, zero};
    std::array<float, kMostLanes> tail{};
    Floats j = zero;
    for (int v = band.start; v < band.end; ++v, j += one) {
      const float* source = depth[v] + u;
      if (u + lanes > columns) {
        std::copy_n(source, columns - u, tail.data());
        source = tail.data();
      }
      const Floats z = hn::LoadU(d, source);
      const Floats valid = hn::IfThenElseZero(z > zero, one);
      const Floats w = hn::IfThenElseZero(z > zero, one / z);
      hn::StoreU(w, d, inverse_depth[v] + u);
      sum = {sum[0] + valid, hn::MulAdd(valid, j, sum[1]), hn::MulAdd(valid, j * j, sum[2]),
             sum[3] + w,     hn::MulAdd(w, j, sum[4]),     hn::MulAdd(w, w, sum[5])};
    }
    for (int k = 0; k < 6; ++k) hn::StoreU(sum[k], d, sums[k] + u);
  }
}

}  // namespace roomlab::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::geometry {
namespace {

HWY_EXPORT(sum_columns);

/// The moments of some columns of a band, in pixels from the corner of the first.
Moments sum_across(const cv::Mat1f& sums, int begin, int end) {
  float n = 0, i = 0, j = 0, w = 0, ii = 0, ij = 0, jj = 0, iw = 0, jw = 0, ww = 0;
  float column = 0;
  for (int u = begin; u < end; ++u, ++column) {
    n += sums(0, u), i += column * sums(0, u), ii += column * column * sums(0, u);
    j += sums(1, u), ij += column * sums(1, u), jj += sums(2, u);
    w += sums(3, u), iw += column * sums(3, u), jw += sums(4, u), ww += sums(5, u);
  }
  return {n, i, j, w, ii, ij, jj, iw, jw, ww};
}

CellParticle particle_of(const Moments& moments) {
  const Plane plane = moments.fit();
  const double share = 1 / moments.n;
  return {.moments = moments,
          .x = static_cast<float>(moments.x * share),
          .y = static_cast<float>(moments.y * share),
          .w = static_cast<float>(moments.w * share),
          .slope_x = plane.a,
          .slope_y = plane.b,
          .deviation = std::sqrt(moments.squared_error(plane))};
}

/// How noise depends on depth differs between sensors, so each frame tells its own: the typical
/// deviation among the cells in the same half octave of depth, read off a histogram of quarter octaves.
void estimate_noise(std::vector<CellParticle>& particles) {
  constexpr int kDepths = 12;
  constexpr int kLevels = 48;
  constexpr float kLeastDeviation = 0x1p-15F;
  constexpr float kQuantile = 0.35F;  // Edges and clutter make up much of the rest.
  constexpr int kFewCells = 10;
  // The bits of a positive float are a logarithm, linear within each octave.
  const auto bits = [](float value) { return std::bit_cast<int>(value); };
  const auto depth_bin = [&](float w) {
    return std::clamp((bits(w) - bits(1.F / 16)) >> 22, 0, kDepths - 1);
  };
  std::array<std::array<int, kLevels>, kDepths> counts{};
  std::array<float, kLevels> overall{};
  float total = 0;
  for (const CellParticle& cell : particles) {
    if (cell.w == 0) continue;
    const int level = std::clamp((bits(cell.deviation) - bits(kLeastDeviation)) >> 21, 0, kLevels - 1);
    ++counts[depth_bin(cell.w)][level];
    ++overall[level];
    ++total;
  }
  std::array<float, kDepths> noise{};
  for (int bin = 0; bin < kDepths && total > 0; ++bin) {
    // A depth with few cells leans on the whole frame.
    float left = kQuantile * (std::reduce(counts[bin].begin(), counts[bin].end()) + kFewCells);
    int level = 0;
    for (; left > 0; ++level) left -= counts[bin][level] + kFewCells * overall[level] / total;
    noise[bin] = std::bit_cast<float>(bits(kLeastDeviation) + (level << 21));
  }
  for (CellParticle& cell : particles) cell.noise = noise[depth_bin(cell.w)];
}

}  // namespace

Cells fit_cells(const cv::Mat1f& depth, const Camera& camera, int side) {
  const cv::Size size((depth.cols + side - 1) / side, (depth.rows + side - 1) / side);
  Cells cells{.side = side,
              .size = size,
              .particles = std::vector<CellParticle>(size.area()),
              .inverse_depth = rimmed<float>(depth.size())};
  for_each_row(size.height, 16, [&](int row) {
    const cv::Range band(row * side, std::min(depth.rows, (row + 1) * side));
    cv::Mat1f sums(6, depth.cols + kMostLanes);
    HWY_DYNAMIC_DISPATCH(sum_columns)(depth, band, cells.inverse_depth, sums);
    for (int column = 0; column < size.width; ++column) {
      const int u = column * side;
      const Moments local = sum_across(sums, u, std::min(depth.cols, u + side));
      if (2 * local.n < side * side) continue;
      cells.particles[row * size.width + column] = particle_of(in_rays(local, {u, band.start}, camera));
    }
  });
  estimate_noise(cells.particles);
  return cells;
}

}  // namespace roomlab::geometry
#endif
