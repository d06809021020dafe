#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core/saturate.hpp>

#include "learn/tree_growing.hpp"
#include "roomlab/learn/boosting.hpp"

namespace roomlab::learn {
namespace {

/// A forest's vote, from -1 to 1, is the mean of its leaves over this.
constexpr float kFullVote = 127;

/// AdaBoost's weights, signed by the class. At first the classes weigh the same.
std::vector<float> balanced_weights(std::span<const float> targets) {
  const float positives = std::reduce(targets.begin(), targets.end());
  const float negatives = static_cast<float>(targets.size()) - positives;
  std::vector<float> weights(targets.size());
  std::ranges::transform(targets, weights.begin(),
                         [=](float target) { return target > 0 ? 1 / positives : -1 / negatives; });
  return weights;
}

/// One sample for each tree, drawn with replacement in proportion to the weights.
std::vector<std::vector<Draw>> bootstrap_samples(std::span<const float> weights,
                                                 const ForestBoosting& options, Random& random) {
  std::vector<double> cumulative(weights.size());
  std::transform_inclusive_scan(weights.begin(), weights.end(), cumulative.begin(), std::plus{},
                                [](float weight) { return std::abs(double{weight}); });
  std::vector<std::vector<Draw>> samples(options.trees_per_forest);
  if (weights.empty() || cumulative.back() == 0) return samples;
  for (std::vector<Draw>& sample : samples) {
    for (int i = 0; i < options.rows_per_tree; ++i) {
      const auto row = std::ranges::upper_bound(cumulative, random.uniform() * cumulative.back());
      const auto index = static_cast<int>(row - cumulative.begin());
      sample.push_back({index, weights[index] > 0 ? 1.0F : -1.0F, 1});
    }
    std::ranges::sort(sample, {}, &Draw::row);
  }
  return samples;
}

std::vector<Tree> grow_forest(const Columns& table, FeatureGroup group,
                              std::span<const std::vector<Draw>> samples, int depth, TreeGrower& grower,
                              Random& random) {
  std::vector<int> features(group.count);
  std::iota(features.begin(), features.end(), group.first);
  std::vector<Tree> forest;
  for (const std::vector<Draw>& sample : samples) {
    random.shuffle(features);
    const auto offered = std::span(features).first(std::min(features.size(), TreeGrower::kLanes));
    auto [tree, steps] = grower.grow(table, sample, offered, {depth, 8, 0.5F}, random);
    std::ranges::transform(steps, tree.leaves.begin(),
                           [](float step) { return static_cast<std::int8_t>(step * kFullVote); });
    // Nodes below the tree's depth are never tested, but must name a feature of the group all the same.
    std::fill(tree.features.begin() + (1 << depth) - 1, tree.features.end(), group.first);
    forest.push_back(tree);
  }
  return forest;
}

/// The multiple of the votes that minimises the exponential loss, by Newton's method.
float best_multiple(std::span<const float> weights, std::span<const Sum> votes, float unit) {
  float alpha = 0;
  for (int iteration = 0; iteration < 3; ++iteration) {
    float slope = 0;
    float curvature = 1e-9F;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const float margin = (weights[i] > 0 ? unit : -unit) * votes[i];
      const float loss = std::abs(weights[i]) * std::exp(-alpha * margin);
      slope += loss * margin;
      curvature += loss * margin * margin;
    }
    alpha = std::clamp(alpha + slope / curvature, 0.0F, 2.0F);
  }
  return alpha;
}

}  // namespace

Ensemble boost_forests(const Columns& table, std::span<const FeatureGroup> groups,
                       std::span<const float> targets, const ForestBoosting& options, Seed seed) {
  Random random(seed);
  Ensemble ensemble{.depth = options.depth, .unit = 0x1p-7F, .stage_size = options.trees_per_forest};
  std::vector<float> weights = balanced_weights(targets);
  std::vector<FeatureGroup> pool(groups.begin(), groups.end());
  TreeGrower grower;
  std::vector<Sum> votes;
  const auto poll = [&](std::span<const Tree> forest) {
    votes.assign(whole_blocks(table.rows), 0);
    add_trees(forest, options.depth, table, votes);
  };

  for (int round = 0; round < options.rounds; ++round) {
    const auto samples = bootstrap_samples(weights, options, random);
    random.shuffle(pool);
    std::vector<Tree> best;
    float best_edge = 0;
    for (const FeatureGroup group :
         std::span(pool).first(std::min<std::size_t>(pool.size(), options.candidates))) {
      std::vector<Tree> forest = grow_forest(table, group, samples, options.depth, grower, random);
      poll(forest);
      const float edge = std::transform_reduce(weights.begin(), weights.end(), votes.begin(), 0.0F);
      if (best.empty() || edge > best_edge) {
        best = std::move(forest);
        best_edge = edge;
      }
    }

    // AdaBoost's sum is half the log odds, so the leaves take twice the multiple.
    poll(best);
    const float vote_unit = 1 / (kFullVote * static_cast<float>(options.trees_per_forest));
    const float gain = 2 * best_multiple(weights, votes, vote_unit) * vote_unit / ensemble.unit;
    for (Tree& tree : best) {
      for (std::int8_t& leaf : tree.leaves) leaf = cv::saturate_cast<std::int8_t>(gain * leaf);
      ensemble.trees.push_back(tree);
    }

    poll(best);
    float total = 1e-30F;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      weights[i] *= std::exp((weights[i] > 0 ? -0.5F : 0.5F) * ensemble.unit * votes[i]);
      total += std::abs(weights[i]);
    }
    for (float& weight : weights) weight /= total;
  }
  return ensemble;
}

}  // namespace roomlab::learn
