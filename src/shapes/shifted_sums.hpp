#pragma once

#include <cstddef>
#include <cstdint>
#include <opencv2/core.hpp>
#include <span>

namespace roomlab::shapes {

/// `lower_to_shifted_sums` works on whole tiles of this size.
inline constexpr int kTileRows = 4;
inline constexpr int kTileColumns = 32;
inline constexpr std::uint16_t kWorstSum = 0xffff;

/// sums(r, c) = min(sums(r, c), the sum over the offsets of costs[offset + r * row_step + c]).
/// Rows and columns are rounded up to whole tiles, for which both arrays must have room.
void lower_to_shifted_sums(const std::uint8_t* costs, std::ptrdiff_t row_step, std::span<const int> offsets,
                           cv::Mat1w& sums);

struct Lowest {
  int value = 0;
  cv::Point element{};
};

/// The least of sums(r, c) + row_costs[r] + column_costs[c], the leftmost of equals. Sums saturate at
/// kWorstSum, with which `column_costs` must be filled up to a whole tile.
Lowest find_lowest(const cv::Mat1w& sums, const std::uint16_t* row_costs, const std::uint16_t* column_costs);

}  // namespace roomlab::shapes
