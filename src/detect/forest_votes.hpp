#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "roomlab/features/histograms.hpp"
#include "roomlab/learn/trees.hpp"

namespace roomlab::detect {

/// The trees of one weak classifier, in terms of the cumulative counts of the channel that they read.
class Forest {
 public:
  static constexpr int kTrees = 4;
  static constexpr int kDepth = 3;
  /// Windows vote this many at a time.
  static constexpr std::size_t kGroup = 8;

  Forest(std::span<const learn::Tree> trees, const features::HistogramLayout& layout);

  int patch() const { return patch_; }
  int channel() const { return channel_; }

  /// Adds the forest's leaves to the sums of some windows, whole groups of them, whose patches of `area`
  /// pixels lie at these places from the given corners.
  void vote(const features::IntegralHistograms::Corners& corners, int area, std::span<const int> places,
            std::span<int> sums) const;

 private:
  struct Node {
    std::uint16_t low;
    std::uint16_t high;
    std::uint8_t threshold;
  };
  static constexpr int kNodes = (1 << kDepth) - 1;

  int patch_;
  int channel_;
  std::array<Node, kTrees * kNodes> nodes_{};
  std::array<std::int8_t, kTrees << kDepth> leaves_{};
  std::uint32_t octets_ = 0;  ///< Bit i is set if some node reads one of the edges 8i to 8i + 7.
};

}  // namespace roomlab::detect
