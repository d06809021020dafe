#pragma once

// What train_classifier asks of each method.

#include <functional>

#include "roomlab/learn/classifier.hpp"

namespace roomlab::learn {

/// The examples on either side of one fold.
struct FoldSides {
  std::vector<int> training{};
  std::vector<int> held_out{};
};

/// Scaled features with their labels.
struct Problem {
  std::vector<Matrix> blocks{};
  std::vector<int> labels{};
  int classes = 0;
  std::vector<FoldSides> folds{};

  std::vector<int> labels_of(std::span<const int> rows) const;
  std::vector<int> all_rows() const;
};

/// One setting of a method's hyperparameters.
struct Candidate {
  std::string settings{};
  Matrix held_out{};  ///< Out-of-fold scores.
  /// Fits the model to all examples. It refers to the problem.
  std::function<Classifier::Model()> fit{};
};

std::vector<Candidate> svm_candidates(const Problem& problem, const ClassifierOptions& options, Seed seed);
/// The same machines for a linear kernel on one block, without comparing examples. The costs must rise.
std::vector<Candidate> linear_svm_candidates(const Problem& problem, std::span<const float> costs, Seed seed);
std::vector<Candidate> network_candidates(const Problem& problem, const ClassifierOptions& options,
                                          Seed seed);
std::vector<Candidate> gmm_candidates(const Problem& problem, const ClassifierOptions& options, Seed seed);

/// Copies row i of `source` to row rows[i] of `target`.
void scatter_rows(const Matrix& source, std::span<const int> rows, Matrix& target);

/// The candidate of a method that shares no work between folds, and reads all blocks as one.
Candidate cross_validate(
    const Problem& problem, std::string settings,
    const std::function<Classifier::Model(const Matrix&, std::span<const int> labels)>& fit);

/// The entry for a block, in a list that has one for all blocks or one for each.
template <class T>
T for_block(const std::vector<T>& list, std::size_t block) {
  return list[list.size() == 1 ? 0 : block];
}

}  // namespace roomlab::learn
