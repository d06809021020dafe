#include "roomlab/geometry/clean.hpp"

#include <array>
#include <utility>

#include "geometry/sorting_network.hpp"
#include "geometry/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/clean.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::geometry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kMostLanes>;
using Floats = hn::Vec<Tag>;

HWY_INLINE void order(Floats& low, Floats& high) {
  const Floats least = hn::Min(low, high);
  high = hn::Max(low, high);
  low = least;
}

/// The median of the square around each lane. A hole counts as a copy of the centre, so that holes
/// neither grow nor drag their rims towards the camera.
template <int kSide>
HWY_INLINE Floats window_median(const float* centre, std::ptrdiff_t stride) {
  constexpr int kCount = kSide * kSide;
  const Tag d;
  std::array<Floats, kCount> values;
  HWY_UNROLL(25)
  for (int i = 0; i < kCount; ++i) {
    const Floats z = hn::LoadU(d, centre + (i / kSide - kSide / 2) * stride + (i % kSide - kSide / 2));
    values[i] = hn::IfThenElse(z > hn::Zero(d), z, hn::LoadU(d, centre));
  }
  // Once this is unrolled, the compiler drops the comparisons that the middle does not depend on.
  HWY_UNROLL(160)
  for (const auto& [low, high] : kSortingNetwork<kCount>) order(values[low], values[high]);
  return values[kCount / 2];
}

void median_row(const float* row, std::ptrdiff_t stride, int columns, float wide_from, float* out) {
  const Tag d;
  for (int u = 0; u < columns; u += hn::Lanes(d)) {
    const Floats z = hn::LoadU(d, row + u);
    const auto far = z >= hn::Set(d, wide_from);
    Floats median = window_median<3>(row + u, stride);
    if (!hn::AllFalse(d, far)) median = hn::IfThenElse(far, window_median<5>(row + u, stride), median);
    hn::StoreU(hn::IfThenElseZero(z > hn::Zero(d), median), d, out + u);
  }
}

HWY_INLINE hn::Mask<Tag> steps_away(Floats z, const float* neighbour, Floats step) {
  const Floats other = hn::LoadU(Tag(), neighbour);
  return hn::And(other > hn::Zero(Tag()), hn::Abs(other - z) > step);
}

/// A pixel that mixes foreground and background is far from its neighbours on both sides.
void edge_row(const float* row, std::ptrdiff_t stride, int columns, float edge_step, float* out) {
  const Tag d;
  for (int u = 0; u < columns; u += hn::Lanes(d)) {
    const float* at = row + u;
    const Floats z = hn::LoadU(d, at);
    const Floats step = z * hn::Set(d, edge_step);
    const auto mixed = hn::Or(hn::And(steps_away(z, at - 1, step), steps_away(z, at + 1, step)),
                              hn::And(steps_away(z, at - stride, step), steps_away(z, at + stride, step)));
    hn::StoreU(hn::IfThenZeroElse(mixed, z), d, out + u);
  }
}

}  // namespace roomlab::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::geometry {
namespace {

HWY_EXPORT(median_row);
HWY_EXPORT(edge_row);

cv::Mat1f filter_rows(const cv::Mat1f& depth, const auto& kernel, float parameter) {
  cv::Mat1f filtered = rimmed<float>(depth.size());
  for_each_row(depth.rows, 32,
               [&](int v) { kernel(depth[v], depth.step1(), depth.cols, parameter, filtered[v]); });
  return filtered;
}

}  // namespace

void CleaningOptions::describe(OptionList& list) {
  list.add("median", median, "Smooth depth with a median that is wider further away.");
  list.add("wide_median_from", wide_median_from, "Metres from which the median is 5x5 instead of 3x3.")
      .at_least(0);
  list.add("min_amplitude", min_amplitude,
           "Drop returns weaker than this share of the frame's mean amplitude.")
      .within(0, 1);
  list.add("edge_step", edge_step,
           "Drop points that differ from two opposite neighbours by this share of their depth; 0 keeps them.")
      .within(0, 1);
}

cv::Mat1f clean_depth(const Frame& frame, const CleaningOptions& options) {
  const bool has_weak = options.min_amplitude > 0 && !frame.amplitude.empty();
  if (frame.depth.empty() || (!options.median && !has_weak && options.edge_step == 0)) return frame.depth;
  cv::Mat1f depth = rimmed_copy(frame.depth);
  if (options.median) depth = filter_rows(depth, HWY_DYNAMIC_DISPATCH(median_row), options.wide_median_from);
  if (has_weak) depth.setTo(0, frame.amplitude < options.min_amplitude * cv::mean(frame.amplitude)[0]);
  if (options.edge_step > 0) depth = filter_rows(depth, HWY_DYNAMIC_DISPATCH(edge_row), options.edge_step);
  return depth;
}

}  // namespace roomlab::geometry
#endif
