// A blocked matrix product in which the product of two numbers can be another comparison.

#include <algorithm>
#include <array>
#include <limits>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/learn/matrix.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/compare.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

constexpr int kPanelDepth = 256;  // With two vectors a row, a panel fits the first-level cache.
constexpr int kWidestPanel = 32;
constexpr int kTileRows = 6;

template <Comparison kComparison>
HWY_INLINE Vector add_term(Vector a, Vector b, Vector sum) {
  if constexpr (kComparison == Comparison::product) return hn::MulAdd(a, b, sum);
  if constexpr (kComparison == Comparison::minimum) return hn::Add(hn::Min(a, b), sum);
  const Vector difference = hn::Sub(a, b);
  if constexpr (kComparison == Comparison::squared_difference) return hn::MulAdd(difference, difference, sum);
  const Vector total = hn::Max(hn::Add(a, b), hn::Set(Floats(), std::numeric_limits<float>::epsilon()));
  return hn::MulAdd(difference, hn::Div(difference, total), sum);
}

/// Part of the right matrix, copied so that it is contiguous and padded to two vectors a row.
struct Panel {
  int first_row;
  int first_column;
  int depth;
  int width;
  HWY_ALIGN std::array<float, kPanelDepth * kWidestPanel> values;
};

/// Adds a panel's terms to a few rows of the result, which stay in registers meanwhile.
template <Comparison kComparison, int kRows>
HWY_INLINE void add_tile(const Matrix& left, int first, const Panel& panel, Matrix& result) {
  const Floats floats;
  const int lanes = static_cast<int>(hn::Lanes(floats));
  std::array<Vector, kRows> low;
  std::array<Vector, kRows> high;
  low.fill(hn::Zero(floats));
  high.fill(hn::Zero(floats));
  const float* factors = left.row(first).data() + panel.first_row;
  const std::size_t stride = left.columns;
  for (int k = 0; k < panel.depth; ++k) {
    const Vector right_low = hn::Load(floats, &panel.values[2 * k * lanes]);
    const Vector right_high = hn::Load(floats, &panel.values[(2 * k + 1) * lanes]);
    for (int i = 0; i < kRows; ++i) {
      const Vector factor = hn::Set(floats, factors[i * stride + k]);
      low[i] = add_term<kComparison>(factor, right_low, low[i]);
      high[i] = add_term<kComparison>(factor, right_high, high[i]);
    }
  }
  for (int i = 0; i < kRows; ++i) {
    float* sums = &result(first + i, panel.first_column);
    if (panel.width == 2 * lanes) {
      hn::StoreU(hn::Add(hn::LoadU(floats, sums), low[i]), floats, sums);
      hn::StoreU(hn::Add(hn::LoadU(floats, sums + lanes), high[i]), floats, sums + lanes);
    } else {
      std::array<float, kWidestPanel> terms{};
      hn::StoreU(low[i], floats, terms.data());
      hn::StoreU(high[i], floats, terms.data() + lanes);
      for (int j = 0; j < panel.width; ++j) sums[j] += terms[j];
    }
  }
}

template <Comparison kComparison>
void compare_band(const Matrix& left, const Matrix& right, int first, int last, Matrix& result) {
  const int step = 2 * static_cast<int>(hn::Lanes(Floats()));
  Panel panel;
  for (panel.first_row = 0; panel.first_row < right.rows; panel.first_row += kPanelDepth) {
    panel.depth = std::min(kPanelDepth, right.rows - panel.first_row);
    for (panel.first_column = 0; panel.first_column < right.columns; panel.first_column += step) {
      panel.width = std::min(step, right.columns - panel.first_column);
      for (int k = 0; k < panel.depth; ++k) {
        const float* source = right.row(panel.first_row + k).data() + panel.first_column;
        if (panel.width == step) {
          std::copy_n(source, step, &panel.values[k * step]);
        } else {
          std::fill_n(&panel.values[k * step], step, 0.F);
          std::copy_n(source, panel.width, &panel.values[k * step]);
        }
      }
      int i = first;
      for (; i + kTileRows <= last; i += kTileRows) add_tile<kComparison, kTileRows>(left, i, panel, result);
      for (; i < last; ++i) add_tile<kComparison, 1>(left, i, panel, result);
    }
  }
}

void compare_rows(const Matrix& left, const Matrix& right, Comparison comparison, int first, int last,
                  Matrix& result) {
  switch (comparison) {
    using enum Comparison;
    case product:
      return compare_band<product>(left, right, first, last, result);
    case squared_difference:
      return compare_band<squared_difference>(left, right, first, last, result);
    case chi_squared:
      return compare_band<chi_squared>(left, right, first, last, result);
    case minimum:
      return compare_band<minimum>(left, right, first, last, result);
  }
}

}  // namespace roomlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::learn {

HWY_EXPORT(compare_rows);

Matrix compare(const Matrix& left, const Matrix& right, Comparison comparison) {
  if (left.columns != right.rows) {
    throw Error("cannot compare vectors of {} numbers with vectors of {}", left.columns, right.rows);
  }
  constexpr int kBandRows = 240;
  Matrix result(left.rows, right.columns);
  const auto run = [&](std::size_t band) {
    const int first = static_cast<int>(band) * kBandRows;
    const int last = std::min(first + kBandRows, left.rows);
    HWY_DYNAMIC_DISPATCH(compare_rows)(left, right, comparison, first, last, result);
  };
  if (left.rows <= kBandRows) {
    run(0);
  } else {
    parallel_for((left.rows + kBandRows - 1) / kBandRows, run);
  }
  return result;
}

}  // namespace roomlab::learn
#endif
