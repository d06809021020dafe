#include <limits>
#include <numeric>

#include "roomlab/holistic/vocabulary.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "holistic/nearest.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::holistic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For each row, the first column where row + offsets is largest. Rows are whole vectors long.
void best_columns(const learn::Matrix& scores, const float* offsets, int* best) {
  const hn::CappedTag<float, 16> floats;
  const int lanes = static_cast<int>(hn::Lanes(floats));
  for (int i = 0; i < scores.rows; ++i) {
    const float* row = scores.row(i).data();
    auto highest = hn::Set(floats, std::numeric_limits<float>::lowest());
    auto where = hn::Zero(floats);
    auto columns = hn::Iota(floats, 0);
    for (int j = 0; j < scores.columns; j += lanes) {
      const auto score = hn::Add(hn::LoadU(floats, row + j), hn::LoadU(floats, offsets + j));
      where = hn::IfThenElse(hn::Gt(score, highest), columns, where);
      highest = hn::Max(highest, score);
      columns = hn::Add(columns, hn::Set(floats, static_cast<float>(lanes)));
    }
    where = hn::IfThenElse(hn::Lt(highest, hn::MaxOfLanes(floats, highest)), columns, where);
    best[i] = static_cast<int>(hn::GetLane(hn::MinOfLanes(floats, where)));
  }
}

}  // namespace roomlab::holistic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::holistic {

HWY_EXPORT(best_columns);

// The nearest centre c maximises x.c - c.c / 2, which is mostly one matrix product.
std::vector<int> nearest_centres(const learn::Matrix& points, const learn::Matrix& centres) {
  constexpr int kWidestVector = 16;
  learn::Matrix padded((centres.rows + kWidestVector - 1) / kWidestVector * kWidestVector, centres.columns);
  std::ranges::copy(centres.values, padded.values.begin());
  std::vector<float> offsets(padded.rows, std::numeric_limits<float>::lowest());
  for (int k = 0; k < centres.rows; ++k) {
    const std::span<const float> centre = centres.row(k);
    offsets[k] = -std::inner_product(centre.begin(), centre.end(), centre.begin(), 0.F) / 2;
  }
  std::vector<int> nearest(points.rows);
  HWY_DYNAMIC_DISPATCH(best_columns)(multiply(points, transposed(padded)), offsets.data(), nearest.data());
  return nearest;
}

}  // namespace roomlab::holistic
#endif
