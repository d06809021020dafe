#include "learn/tree_growing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/tree_growing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef ROOMLAB_TREE_GROWING_ONCE
#define ROOMLAB_TREE_GROWING_ONCE
namespace roomlab::learn {
namespace {

constexpr std::size_t kLanes = TreeGrower::kLanes;
constexpr int kBinShift = 2;  // Four neighbouring byte values share a bin.
constexpr std::size_t kBins = 256 >> kBinShift;
constexpr std::size_t kGroupSize = kBins * kLanes;  // The histograms of a group of features, bin by bin.

// An amount has the pull in its upper half and the weight, which is never negative, in its lower.
inline float pull_of(std::int64_t amount) {
  return static_cast<float>(static_cast<std::int32_t>(amount >> 32));
}
inline float weight_of(std::int64_t amount) { return static_cast<float>(static_cast<std::int32_t>(amount)); }

/// The best split of each feature in a group.
struct Splits {
  std::array<float, kLanes> merit{};
  std::array<int, kLanes> bin{};  ///< The last that goes left.
};

}  // namespace
}  // namespace roomlab::learn
#endif

HWY_BEFORE_NAMESPACE();
namespace roomlab::learn::HWY_NAMESPACE {

// The compiler vectorises these loops for each target.

void best_splits(const std::int64_t* HWY_RESTRICT histograms, std::int64_t total, float damping,
                 Splits& result) {
  const float total_pull = pull_of(total);
  const float total_weight = weight_of(total);
  std::array<std::int64_t, kLanes> left{};
  Splits best;
  for (std::size_t bin = 0; bin + 1 < kBins; ++bin) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      left[lane] += histograms[bin * kLanes + lane];
      const float left_pull = pull_of(left[lane]);
      const float right_pull = total_pull - left_pull;
      const float left_weight = weight_of(left[lane]) + damping;
      const float right_weight = total_weight - weight_of(left[lane]) + damping;
      const float merit = (left_pull * left_pull * right_weight + right_pull * right_pull * left_weight) /
                          (left_weight * right_weight);
      best.bin[lane] = merit > best.merit[lane] ? static_cast<int>(bin) : best.bin[lane];
      best.merit[lane] = merit > best.merit[lane] ? merit : best.merit[lane];
    }
  }
  result = best;
}

void subtract_histograms(std::int64_t* HWY_RESTRICT whole, const std::int64_t* HWY_RESTRICT part,
                         std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) whole[i] -= part[i];
}

}  // namespace roomlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::learn {

HWY_EXPORT(best_splits);
HWY_EXPORT(subtract_histograms);

struct TreeGrower::Job {
  std::span<const int> features;
  std::size_t groups;
  GrowthRules rules;
  Random& random;
  Result result{};
};

TreeGrower::Result TreeGrower::grow(const Columns& table, std::span<const Draw> draws,
                                    std::span<const int> features, const GrowthRules& rules, Random& random) {
  Job job{features, (features.size() + kLanes - 1) / kLanes, rules, random};

  // Fixed point makes sums exact, so a child's histograms can be had by subtraction.
  double magnitude = rules.damping;
  for (const Draw& draw : draws) magnitude += std::abs(draw.pull) + draw.weight;
  const auto scale = static_cast<float>(0x1p30 / magnitude);
  job.rules.damping *= scale;
  amounts_.resize(draws.size());
  for (std::size_t i = 0; i < draws.size(); ++i) {
    amounts_[i] = (static_cast<std::int64_t>(draws[i].pull * scale) << 32) +
                  static_cast<std::int64_t>(draws[i].weight * scale);
  }

  // Even with no draws there is a row, for pointers to its lanes to point into.
  bins_.resize(job.groups * std::max<std::size_t>(draws.size(), 1) * kLanes);
  for (std::size_t j = 0; j < job.groups * kLanes; j += 4) {
    std::array<const std::uint8_t*, 4> columns{};
    for (std::size_t k = 0; k < 4; ++k) columns[k] = table.starts[features[(j + k) % features.size()]];
    std::uint8_t* bins = bins_.data() + j / kLanes * draws.size() * kLanes + j % kLanes;
    for (const Draw& draw : draws) {
      const int row = draw.row;
      for (std::size_t k = 0; k < 4; ++k) bins[k] = columns[k][row] >> kBinShift;
      bins += kLanes;
    }
  }

  std::vector<int> members(draws.size());
  std::iota(members.begin(), members.end(), 0);
  histograms_.resize(rules.depth * job.groups * kGroupSize);
  count(job, members, histograms_.data());
  grow_node(job, 0, 0, members, histograms_.data());
  std::iota(job.result.tree.leaves.begin(), job.result.tree.leaves.end(), 0);
  return job.result;
}

void TreeGrower::count(const Job& job, std::span<const int> members, std::int64_t* histograms) const {
  for (std::size_t group = 0; group < job.groups; ++group, histograms += kGroupSize) {
    std::fill_n(histograms, kGroupSize, 0);
    const std::uint8_t* group_bins = bins_.data() + group * amounts_.size() * kLanes;
    for (const int member : members) {
      const std::int64_t amount = amounts_[member];
      const std::uint8_t* bins = group_bins + member * kLanes;
      for (std::size_t lane = 0; lane < kLanes; ++lane) histograms[bins[lane] * kLanes + lane] += amount;
    }
  }
}

void TreeGrower::grow_node(Job& job, int node, int level, std::span<int> members, std::int64_t* histograms) {
  std::int64_t total = 0;
  for (const int member : members) total += amounts_[member];
  const float step = pull_of(total) / (weight_of(total) + job.rules.damping);
  if (level == job.rules.depth) {
    job.result.steps[node + 1 - (1 << level)] = step;
    return;
  }

  // Unless some split does better than none, every row goes left.
  float best_merit = step * pull_of(total) * 1.0001F;
  std::size_t best = 0;
  int last_left_bin = kBins - 1;
  Splits splits;
  for (std::size_t j = 0; j < job.features.size(); ++j) {
    if (j % kLanes == 0) {
      HWY_DYNAMIC_DISPATCH(best_splits)(histograms + j * kBins, total, job.rules.damping, splits);
    }
    if (splits.merit[j % kLanes] > best_merit && job.random.chance(job.rules.node_share)) {
      best_merit = splits.merit[j % kLanes];
      best = j;
      last_left_bin = splits.bin[j % kLanes];
    }
  }
  job.result.tree.features[node] = job.features[best];
  job.result.tree.thresholds[node] = ((last_left_bin + 1) << kBinShift) - 1;

  const std::uint8_t* bins = bins_.data() + best / kLanes * amounts_.size() * kLanes + best % kLanes;
  std::size_t left = 0;
  for (int& member : members) {
    const bool goes_left = bins[member * kLanes] <= last_left_bin;
    std::swap(member, members[left]);
    left += goes_left ? 1 : 0;
  }
  const std::array children{members.first(left), members.subspan(left)};

  // Only the smaller child is counted. The larger inherits this node's histograms, less those.
  const int smaller = children[1].size() < children[0].size() ? 1 : 0;
  const std::size_t size = job.groups * kGroupSize;
  if (level + 1 < job.rules.depth) {
    count(job, children[smaller], histograms + size);
    HWY_DYNAMIC_DISPATCH(subtract_histograms)(histograms, histograms + size, size);
  }
  grow_node(job, 2 * node + 1 + smaller, level + 1, children[smaller], histograms + size);
  grow_node(job, 2 * node + 2 - smaller, level + 1, children[1 - smaller], histograms);
}

}  // namespace roomlab::learn
#endif
