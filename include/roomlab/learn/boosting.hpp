#pragma once

// Two ways to boost trees: by gradients, and by AdaBoost over random forests.

#include <span>

#include "roomlab/core/seed.hpp"
#include "roomlab/learn/trees.hpp"

namespace roomlab::learn {

struct GradientBoosting {
  enum class Loss {
    logistic,  ///< Targets are probabilities, and the output is their log odds.
    huber,     ///< Targets are numbers, mostly within 0.5 of zero. Errors beyond 0.1 count linearly.
  };

  Loss loss = Loss::logistic;
  int trees = 256;
  int depth = 4;
  float shrinkage = 0.1F;
  float damping = 1;  ///< Added to each leaf's curvature.
  /// Each tree chooses its splits from this many random features, and from about this many rows drawn
  /// in proportion to their gradients. Its cost then hardly depends on the size of the table.
  int features_per_tree = 128;
  int rows_per_tree = 1024;
};

/// Newton boosting (Friedman, Hastie and Tibshirani) on the given columns of the table.
Ensemble boost_trees(const Columns& table, std::span<const int> features, std::span<const float> targets,
                     const GradientBoosting& options, Seed seed);

struct ForestBoosting {
  int rounds = 64;
  int candidates = 64;  ///< The groups, drawn at random, that get a forest in each round.
  int trees_per_forest = 4;
  int depth = 3;
  int rows_per_tree = 256;
};

/// Consecutive columns, such as the bins of one histogram.
struct FeatureGroup {
  int first = 0;
  int count = 0;
};

/// Confidence-rated AdaBoost (Schapire and Singer) whose weak classifiers are random forests, each on one
/// group of features. Targets are 0 or 1. Each stage is one forest, and the output is the log odds when
/// both classes are equally common.
Ensemble boost_forests(const Columns& table, std::span<const FeatureGroup> groups,
                       std::span<const float> targets, const ForestBoosting& options, Seed seed);

}  // namespace roomlab::learn
