#pragma once

#include <span>
#include <vector>

#include "roomlab/learn/matrix.hpp"

namespace roomlab::learn {

/// Turns the class scores of one or more sources into one posterior:
///
///   p(c) is proportional to exp(bias[c] + sum over sources s of weight[s] score[s][c]).
///
/// With one source this is temperature scaling. With several it is a logarithmic opinion pool.
struct Calibration {
  std::vector<float> weights{};
  std::vector<float> biases{};

  /// Each source has a row an example and a column a class, and so has the result.
  Matrix probabilities(std::span<const Matrix> sources) const;

  void serialize(auto& archive) { archive(weights, biases); }
};

/// Maximises the likelihood of the labels, each counted `importance` times. The scores must come from
/// models that did not see these examples. No source gets a negative weight, and a weak prior keeps
/// the weights finite when the scores make no mistake.
Calibration fit_calibration(std::span<const Matrix> sources, std::span<const int> labels,
                            std::span<const float> importance, bool with_biases = true);

/// Importances that average 1 and give every class the same total, as mean class accuracy does.
std::vector<float> balanced_importance(std::span<const int> labels);

/// The mean of -log p(label), by importance.
double log_loss(const Matrix& probabilities, std::span<const int> labels, std::span<const float> importance);

/// The share of examples, by importance, whose label has the highest score.
double hit_rate(const Matrix& scores, std::span<const int> labels, std::span<const float> importance);

}  // namespace roomlab::learn
