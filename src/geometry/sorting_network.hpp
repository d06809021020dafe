#pragma once

#include <array>
#include <utility>

namespace roomlab::geometry {

/// Visits the pairs that Batcher's odd-even merge sort puts in order.
constexpr void for_each_comparison(int count, const auto& visit) {
  for (int run = 1; run < count; run *= 2) {
    for (int gap = run; gap >= 1; gap /= 2) {
      for (int first = gap % run; first + gap < count; first += 2 * gap) {
        for (int i = first; i < first + gap && i + gap < count; ++i) {
          if (i / (2 * run) == (i + gap) / (2 * run)) visit(i, i + gap);
        }
      }
    }
  }
}

constexpr int comparison_count(int count) {
  int total = 0;
  for_each_comparison(count, [&](int /*low*/, int /*high*/) { ++total; });
  return total;
}

/// Putting each of these pairs in order sorts kCount values, with no branch that depends on them.
template <int kCount>
inline constexpr auto kSortingNetwork = [] {
  std::array<std::pair<int, int>, comparison_count(kCount)> network{};
  int size = 0;
  for_each_comparison(kCount, [&](int low, int high) { network[size++] = {low, high}; });
  return network;
}();

}  // namespace roomlab::geometry
