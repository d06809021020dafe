// A window's counts lie side by side in the integral histograms, which suits reading them. Transposing
// those of eight windows puts each count of all eight side by side, which suits testing them.

#include "detect/forest_votes.hpp"

#include <bit>
#include <cstring>

namespace roomlab::detect {
namespace {

using Octet = std::uint16_t __attribute__((vector_size(16)));
using Square = std::array<Octet, Forest::kGroup>;

Octet load_octet(const std::uint16_t* values) {
  Octet octet;
  std::memcpy(&octet, values, sizeof(octet));
  return octet;
}

/// Interleaves the upper half of the rows with the lower. Doing so three times transposes the square.
[[gnu::always_inline]] inline Square interleave_halves(const Square& rows) {
  Square result;
  for (std::size_t i = 0; i < 4; ++i) {
    result[2 * i] = __builtin_shufflevector(rows[i], rows[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
    result[2 * i + 1] = __builtin_shufflevector(rows[i], rows[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
  }
  return result;
}

/// What a node does with the counts of eight windows.
struct Test {
  const Octet* low;
  const Octet* high;
  Octet least;
};

template <int kNode = 0>
[[gnu::always_inline]] inline Octet leaves_reached(const Test* tests, const Octet* leaves) {
  constexpr int kFirstLeaf = (1 << Forest::kDepth) - 1;
  if constexpr (kNode >= kFirstLeaf) {
    return leaves[kNode - kFirstLeaf];
  } else {
    const Octet left = leaves_reached<2 * kNode + 1>(tests, leaves);
    const Octet right = leaves_reached<2 * kNode + 2>(tests, leaves);
    return *tests[kNode].high - *tests[kNode].low >= tests[kNode].least ? right : left;
  }
}

}  // namespace

Forest::Forest(std::span<const learn::Tree> trees, const features::HistogramLayout& layout)
    : patch_(trees[0].features[0] / static_cast<int>(layout.bins.size())),
      channel_(layout.bins[trees[0].features[0] % layout.bins.size()].channel) {
  const int last_edge = static_cast<int>(layout.edges[channel_].size()) - 1;
  for (int t = 0; t < kTrees; ++t) {
    std::copy_n(trees[t].leaves.begin(), 1 << kDepth, &leaves_[t << kDepth]);
    for (int i = 0; i < kNodes; ++i) {
      const features::HistogramLayout::Bin& bin = layout.bins[trees[t].features[i] % layout.bins.size()];
      nodes_[t * kNodes + i] = {bin.low, bin.high, trees[t].thresholds[i]};
      for (const int edge : {bin.low, bin.high}) octets_ |= edge < last_edge ? 1U << edge / 8 : 0;
    }
  }
}

void Forest::vote(const features::IntegralHistograms::Corners& corners, int area, std::span<const int> places,
                  std::span<int> sums) const {
  std::array<Octet, 256> below;
  const Octet whole = Octet{} + static_cast<std::uint16_t>(area);
  std::array<Test, kTrees * kNodes> tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const auto [low, high, threshold] = nodes_[i];
    tests[i] = {&below[low], high == corners.last_edge ? &whole : &below[high],
                Octet{} + features::least_count_above(threshold, area)};
  }
  std::array<Octet, kTrees << kDepth> leaves;
  for (std::size_t i = 0; i < leaves.size(); ++i)
    leaves[i] = Octet{} + static_cast<std::uint16_t>(leaves_[i]);

  const auto [a, b, c, d] = corners.corner;
  for (std::size_t first = 0; first < places.size(); first += kGroup) {
    // The next group's first lines are fetched while this one is tested.
    for (std::size_t i = first + kGroup; i < std::min(first + 2 * kGroup, places.size()); ++i) {
      for (const std::uint16_t* corner : corners.corner)
        __builtin_prefetch(corner + places[i] * features::IntegralHistograms::kLanes);
    }
    for (std::uint32_t rest = octets_; rest != 0; rest &= rest - 1) {
      const int edge = 8 * std::countr_zero(rest);
      const int start = corners.at(edge);
      Square counts;
      for (std::size_t i = 0; i < kGroup; ++i) {
        const int at = places[first + i] * features::IntegralHistograms::kLanes + start;
        counts[i] = load_octet(a + at) - load_octet(b + at) - load_octet(c + at) + load_octet(d + at);
      }
      counts = interleave_halves(interleave_halves(interleave_halves(counts)));
      for (std::size_t i = 0; i < kGroup; ++i) below[edge + i] = counts[i];
    }
    Octet votes{};
    for (int t = 0; t < kTrees; ++t) votes += leaves_reached(&tests[t * kNodes], &leaves[t << kDepth]);
    for (std::size_t i = 0; i < kGroup; ++i) sums[first + i] += static_cast<std::int16_t>(votes[i]);
  }
}

}  // namespace roomlab::detect
