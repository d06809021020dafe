#pragma once

#include <vector>

#include "roomlab/core/box.hpp"

namespace roomlab::detect {

/// A box on its way to being a detection, in the pixels of a View.
struct Candidate {
  Box box{};
  float score = 0;  ///< Log odds, not yet calibrated.
  float prior = 0;  ///< The part of the score that comes from the Gaussians.
};

/// Keeps the best `count`, and puts them in order. Earlier candidates win ties.
void keep_best(std::vector<Candidate>& candidates, std::size_t count);

/// Greedy suppression of those that overlap a better one by more than `overlap`, up to `count` results.
/// With voting, each result is the mean of the boxes that agree with it, weighted by the roots of
/// their odds, and the log of their total weight adds to its score.
std::vector<Candidate> suppress(std::vector<Candidate> candidates, float overlap, std::size_t count,
                                bool voting);

}  // namespace roomlab::detect
