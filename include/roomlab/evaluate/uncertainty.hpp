#pragma once

// Intervals and significance. Frames of one room share furniture and light, so the unit of
// resampling is the room: treating frames as independent would give intervals that are too narrow.

#include <span>
#include <vector>

#include "roomlab/core/findings.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/evaluate/classification.hpp"

namespace roomlab::evaluate {

struct ConfusionEstimate {
  Estimate accuracy{};                         ///< Mean class accuracy.
  std::vector<std::vector<Estimate>> rates{};  ///< By true class, then by answer.
};

/// 95% percentile intervals. Rooms are drawn with replacement within each class, so that no
/// resample lacks a class.
ConfusionEstimate bootstrap_confusion(std::span<const Outcome> outcomes, int classes, Seed seed = {},
                                      int resamples = 2000);

struct Comparison {
  Estimate difference{};  ///< The first method's mean class accuracy minus the second's, with its interval.
  double p_value = 1;     ///< Two-sided.
};

/// A paired permutation test of two methods' outcomes on the same items, in the same order. If the
/// methods are equally good, exchanging their answers for a whole room changes nothing.
Comparison compare_paired(std::span<const Outcome> first, std::span<const Outcome> second, int classes,
                          Seed seed = {}, int resamples = 10000);

}  // namespace roomlab::evaluate
