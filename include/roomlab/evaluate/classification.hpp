#pragma once

// How well a classifier did: confusion matrices, mean class accuracy and calibration.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/score_table.hpp"

namespace roomlab::evaluate {

/// A classifier's answer for one item.
struct Outcome {
  int truth = 0;
  int predicted = 0;
  float confidence = 0;  ///< The probability that it gave to its answer.
  std::string room{};    ///< Items of one room are not independent, so they are resampled together.
};

/// Counts of answers by true class. A rate over no items is NaN.
class Confusion {
 public:
  explicit Confusion(int classes, std::span<const Outcome> outcomes = {});

  void add(int truth, int predicted) { ++counts_[truth * classes_ + predicted]; }

  int classes() const { return classes_; }
  std::int64_t count(int truth, int predicted) const { return counts_[truth * classes_ + predicted]; }
  /// The number of items of a class.
  std::int64_t support(int truth) const;
  /// The share of a class's items that got this answer.
  double rate(int truth, int predicted) const;
  /// The mean of the diagonal's rates, over the classes that have items.
  double mean_class_accuracy() const;

 private:
  int classes_;
  std::vector<std::int64_t> counts_;
};

/// One outcome a record. Row i of `scores` holds the class probabilities of records[i], whose
/// `scene` is its true column.
std::vector<Outcome> frame_outcomes(const ScoreTable& scores, std::span<const Record> records);

/// One outcome a room, from the product of its frames' probabilities. A room whose frames bear
/// several labels counts once for each.
std::vector<Outcome> room_outcomes(const ScoreTable& scores, std::span<const Record> records);

/// The mean gap between confidence and accuracy, over equal bins of confidence weighted by their items.
double expected_calibration_error(std::span<const Outcome> outcomes, int bins = 10);

}  // namespace roomlab::evaluate
