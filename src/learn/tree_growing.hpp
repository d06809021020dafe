#pragma once

// Growing one tree from histograms of its rows' features, as gradient boosting and random forests both do.

#include <cstdint>
#include <span>
#include <vector>

#include "roomlab/core/seed.hpp"
#include "roomlab/learn/trees.hpp"

namespace roomlab::learn {

/// A row, and the step it asks for: a leaf of such rows would output sum(pull) / sum(weight). For a
/// loss these are the negative gradient and the curvature. For labels they are weight * label and the
/// weight, and the gain of a split is then the fall in Gini impurity.
struct Draw {
  int row = 0;
  float pull = 0;
  float weight = 0;
};

struct GrowthRules {
  int depth = 3;
  float damping = 1;     ///< Added to each leaf's weight.
  float node_share = 1;  ///< The chance that a node may use each feature.
};

/// Keeps its working memory from tree to tree.
class TreeGrower {
 public:
  /// A tree whose leaves hold their own numbers, and the step that each leaf asks for.
  struct Result {
    Tree tree{};
    std::array<float, Tree::kMaxLeaves> steps{};
  };

  Result grow(const Columns& table, std::span<const Draw> draws, std::span<const int> features,
              const GrowthRules& rules, Random& random);

  /// Features are handled this many at a time, so fewer cost as much.
  static constexpr std::size_t kLanes = 16;

 private:
  struct Job;
  void grow_node(Job& job, int node, int level, std::span<int> members, std::int64_t* histograms);
  void count(const Job& job, std::span<const int> members, std::int64_t* histograms) const;

  std::vector<std::uint8_t> bins_;     ///< By group of features, then draw, then feature.
  std::vector<std::int64_t> amounts_;  ///< Each draw's pull and weight in one number, to add both at once.
  std::vector<std::int64_t> histograms_;
};

}  // namespace roomlab::learn
