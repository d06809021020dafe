#include "shapes/shifted_sums.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/shifted_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::shapes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Four rows of sums stay in registers while the points go by.
void lower_tiles(const std::uint8_t* costs, std::ptrdiff_t row_step, std::span<const int> offsets,
                 cv::Mat1w& sums) {
  const hn::CappedTag<std::uint16_t, kTileColumns> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const int lanes = static_cast<int>(hn::Lanes(words));
  const auto sums_step = static_cast<std::ptrdiff_t>(sums.step1());
  for (int row = 0; row < sums.rows; row += kTileRows) {
    for (int column = 0; column < sums.cols; column += lanes) {
      const std::uint8_t* tile = costs + row * row_step + column;
      auto first = hn::Zero(words);
      auto second = first;
      auto third = first;
      auto fourth = first;
      for (const int offset : offsets) {
        const std::uint8_t* from = tile + offset;
        first = hn::Add(first, hn::PromoteTo(words, hn::LoadU(bytes, from)));
        second = hn::Add(second, hn::PromoteTo(words, hn::LoadU(bytes, from + row_step)));
        third = hn::Add(third, hn::PromoteTo(words, hn::LoadU(bytes, from + 2 * row_step)));
        fourth = hn::Add(fourth, hn::PromoteTo(words, hn::LoadU(bytes, from + 3 * row_step)));
      }
      std::uint16_t* to = sums[row] + column;
      hn::StoreU(hn::Min(first, hn::LoadU(words, to)), words, to);
      to += sums_step;
      hn::StoreU(hn::Min(second, hn::LoadU(words, to)), words, to);
      to += sums_step;
      hn::StoreU(hn::Min(third, hn::LoadU(words, to)), words, to);
      to += sums_step;
      hn::StoreU(hn::Min(fourth, hn::LoadU(words, to)), words, to);
    }
  }
}

Lowest lowest_element(const cv::Mat1w& sums, const std::uint16_t* row_costs,
                      const std::uint16_t* column_costs) {
  const hn::CappedTag<std::uint16_t, kTileColumns> words;
  const int lanes = static_cast<int>(hn::Lanes(words));
  Lowest lowest{kWorstSum, {}};
  for (int column = 0; column < sums.cols; column += lanes) {
    // Each lane keeps the least of its column, and the row where that is.
    auto least = hn::Set(words, kWorstSum);
    auto rows = hn::Zero(words);
    for (int row = 0; row < sums.rows; ++row) {
      const auto total =
          hn::SaturatedAdd(hn::LoadU(words, sums[row] + column), hn::Set(words, row_costs[row]));
      rows = hn::IfThenElse(hn::Lt(total, least), hn::Set(words, row), rows);
      least = hn::Min(least, total);
    }
    std::array<std::uint16_t, kTileColumns> values;
    std::array<std::uint16_t, kTileColumns> places;
    hn::StoreU(hn::SaturatedAdd(least, hn::LoadU(words, column_costs + column)), words, values.data());
    hn::StoreU(rows, words, places.data());
    for (int lane = 0; lane < lanes; ++lane) {
      if (values[lane] < lowest.value) lowest = {values[lane], {column + lane, places[lane]}};
    }
  }
  return lowest;
}

}  // namespace roomlab::shapes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::shapes {

HWY_EXPORT(lower_tiles);
HWY_EXPORT(lowest_element);

void lower_to_shifted_sums(const std::uint8_t* costs, std::ptrdiff_t row_step, std::span<const int> offsets,
                           cv::Mat1w& sums) {
  HWY_DYNAMIC_DISPATCH(lower_tiles)(costs, row_step, offsets, sums);
}

Lowest find_lowest(const cv::Mat1w& sums, const std::uint16_t* row_costs, const std::uint16_t* column_costs) {
  return HWY_DYNAMIC_DISPATCH(lowest_element)(sums, row_costs, column_costs);
}

}  // namespace roomlab::shapes
#endif
