#include "roomlab/evaluate/classification.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "roomlab/evaluate/precision.hpp"

namespace roomlab::evaluate {

Confusion::Confusion(int classes, std::span<const Outcome> outcomes)
    : classes_(classes), counts_(static_cast<std::size_t>(classes) * classes) {
  for (const Outcome& outcome : outcomes) add(outcome.truth, outcome.predicted);
}

std::int64_t Confusion::support(int truth) const {
  const auto row = counts_.begin() + truth * classes_;
  return std::accumulate(row, row + classes_, std::int64_t{0});
}

double Confusion::rate(int truth, int predicted) const {
  const std::int64_t items = support(truth);
  if (items == 0) return std::numeric_limits<double>::quiet_NaN();
  return static_cast<double>(count(truth, predicted)) / static_cast<double>(items);
}

double Confusion::mean_class_accuracy() const {
  std::vector<double> diagonal(classes_);
  for (int c = 0; c < classes_; ++c) diagonal[c] = rate(c, c);
  return mean_of_defined(diagonal);
}

std::vector<Outcome> frame_outcomes(const ScoreTable& scores, std::span<const Record> records) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const int best = scores.best(i);
    outcomes.push_back({records[i].scene, best, scores.row(i)[best], records[i].room});
  }
  return outcomes;
}

std::vector<Outcome> room_outcomes(const ScoreTable& scores, std::span<const Record> records) {
  constexpr float kFloor = 1e-6F;  // One frame's zero must not veto a class for the whole room.
  std::map<std::pair<std::string, int>, std::vector<double>> log_products;
  for (std::size_t i = 0; i < records.size(); ++i) {
    std::vector<double>& logs = log_products[{records[i].room, records[i].scene}];
    logs.resize(scores.columns.size());
    for (std::size_t c = 0; c < logs.size(); ++c) logs[c] += std::log(std::max(scores.row(i)[c], kFloor));
  }

  std::vector<Outcome> outcomes;
  for (const auto& [room, logs] : log_products) {
    const auto best = std::ranges::max_element(logs);
    double total = 0;
    for (const double value : logs) total += std::exp(value - *best);
    outcomes.push_back(
        {room.second, static_cast<int>(best - logs.begin()), static_cast<float>(1 / total), room.first});
  }
  return outcomes;
}

double expected_calibration_error(std::span<const Outcome> outcomes, int bins) {
  std::vector<double> gaps(bins);
  for (const Outcome& outcome : outcomes) {
    const int bin = std::clamp(static_cast<int>(outcome.confidence * bins), 0, bins - 1);
    gaps[bin] += outcome.confidence - (outcome.predicted == outcome.truth ? 1.0 : 0.0);
  }
  double total = 0;
  for (const double gap : gaps) total += std::abs(gap);
  return total / static_cast<double>(outcomes.size());
}

}  // namespace roomlab::evaluate
