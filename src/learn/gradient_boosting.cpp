#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/tree_growing.hpp"
#include "roomlab/learn/boosting.hpp"

namespace roomlab::learn {
namespace {

/// The state of each row under a loss.
class Residuals {
 public:
  Residuals(std::span<const float> targets, GradientBoosting::Loss loss)
      : pulls(targets.size()),
        curvatures(targets.size()),
        targets_(targets),
        logistic_(loss == GradientBoosting::Loss::logistic) {
    double yes = 1;
    double no = 1;
    for (const float target : targets) {
      yes += target;
      no += 1 - target;
    }
    outputs_.assign(pulls.size(), logistic_ ? static_cast<float>(yes / no) : 0);
    bias = logistic_ ? static_cast<float>(std::log(yes / no)) : 0;
    unit = logistic_ ? 0x1p-7F : 0x1p-10F;
    differentiate();
  }

  /// Takes account of a new tree, given the leaf that each row reaches.
  void add(const Tree& tree, std::span<const Sum> leaf_of) {
    std::array<float, Tree::kMaxLeaves> factors{};
    std::array<float, Tree::kMaxLeaves> terms{};
    for (std::size_t leaf = 0; leaf < factors.size(); ++leaf) {
      factors[leaf] = logistic_ ? std::exp(unit * tree.leaves[leaf]) : 1;
      terms[leaf] = logistic_ ? 0 : unit * tree.leaves[leaf];
    }
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      outputs_[i] = outputs_[i] * factors[leaf_of[i]] + terms[leaf_of[i]];
    }
    differentiate();
  }

  float bias = 0;
  float unit = 0;
  std::vector<float> pulls;
  std::vector<float> curvatures;

 private:
  void differentiate() {
    if (logistic_) {
      for (float& odds : outputs_) odds = std::min(std::max(odds, 1e-12F), 1e12F);
      for (std::size_t i = 0; i < outputs_.size(); ++i) {
        const float no = 1 / (1 + outputs_[i]);
        const float yes = outputs_[i] * no;
        pulls[i] = targets_[i] - yes;
        curvatures[i] = yes * no;
      }
    } else {
      constexpr float kKnee = 0.1F;
      for (std::size_t i = 0; i < outputs_.size(); ++i) {
        const float error = targets_[i] - outputs_[i];
        curvatures[i] = kKnee / std::max(std::abs(error), kKnee);
        pulls[i] = curvatures[i] * error;
      }
    }
  }

  std::span<const float> targets_;
  bool logistic_;
  std::vector<float> outputs_;  ///< Odds under the logistic loss, which spares an exponential for each row.
};

/// Draws about `count` rows in proportion to their pulls, and weights them so that sums stay unbiased.
void draw_by_gradient(const Residuals& residuals, int count, Random& random, std::vector<Draw>& draws) {
  const std::vector<float>& pulls = residuals.pulls;
  const float total = std::transform_reduce(pulls.begin(), pulls.end(), 1e-20F, std::plus{},
                                            [](float pull) { return std::abs(pull); });
  constexpr std::uint32_t kCertain = 1U << 24;
  const float rate = static_cast<float>(count) / total;
  const auto chance = [&](std::size_t i) { return std::min(std::abs(pulls[i]) * rate, 1.0F); };

  // Systematic sampling: a row is drawn when the running total of chances passes a whole number.
  draws.resize(pulls.size());
  std::size_t drawn = 0;
  auto position = static_cast<std::uint32_t>(random.index(kCertain));
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    position += static_cast<std::uint32_t>(chance(i) * kCertain);
    draws[drawn].row = static_cast<int>(i);
    drawn += position / kCertain;
    position %= kCertain;
  }
  draws.resize(drawn);
  for (Draw& draw : draws) {
    draw.pull = pulls[draw.row] / chance(draw.row);
    draw.weight = residuals.curvatures[draw.row] / chance(draw.row);
  }
}

/// Sets each leaf to a shrunken Newton step, from all the rows that reach it.
void set_leaves(Tree& tree, std::span<const Sum> leaf_of, const Residuals& residuals,
                const GradientBoosting& options) {
  // Neighbouring rows often share a leaf. Separate totals keep them from waiting for each other.
  constexpr std::size_t kWays = 4;
  std::array<std::array<std::array<float, 2>, kWays>, Tree::kMaxLeaves> totals{};
  for (std::size_t i = 0; i < residuals.pulls.size(); ++i) {
    std::array<float, 2>& total = totals[leaf_of[i]][i % kWays];
    total = {total[0] + residuals.pulls[i], total[1] + residuals.curvatures[i]};
  }
  for (std::size_t leaf = 0; leaf < totals.size(); ++leaf) {
    float pull = 0;
    float curvature = options.damping;
    for (const auto& total : totals[leaf]) {
      pull += total[0];
      curvature += total[1];
    }
    const float step = options.shrinkage * pull / curvature / residuals.unit;
    tree.leaves[leaf] = static_cast<std::int8_t>(std::lround(std::clamp(step, -127.0F, 127.0F)));
  }
}

}  // namespace

Ensemble boost_trees(const Columns& table, std::span<const int> features, std::span<const float> targets,
                     const GradientBoosting& options, Seed seed) {
  Random random(seed);
  Residuals residuals(targets, options.loss);
  Ensemble ensemble{.depth = options.depth, .bias = residuals.bias, .unit = residuals.unit};
  std::vector<int> pool(features.begin(), features.end());
  const std::size_t chosen = std::min<std::size_t>(pool.size(), options.features_per_tree);
  TreeGrower grower;
  std::vector<Draw> draws;
  std::vector<Sum> leaf_of;
  for (int round = 0; round < options.trees; ++round) {
    for (std::size_t i = 0; i < chosen; ++i) std::swap(pool[i], pool[i + random.index(pool.size() - i)]);
    draw_by_gradient(residuals, options.rows_per_tree, random, draws);
    const GrowthRules rules{options.depth, options.damping};
    Tree tree = grower.grow(table, draws, std::span(pool).first(chosen), rules, random).tree;

    leaf_of.assign(whole_blocks(table.rows), 0);
    add_trees({&tree, 1}, options.depth, table, leaf_of);
    set_leaves(tree, leaf_of, residuals, options);
    residuals.add(tree, leaf_of);
    ensemble.trees.push_back(tree);
  }
  return ensemble;
}

}  // namespace roomlab::learn
