#pragma once

// Fitting each of a detector's classifiers, once for each fold, to examples that have been collected.

#include <span>

#include "detect/sampling.hpp"
#include "roomlab/detect/train.hpp"
#include "roomlab/evaluate/precision.hpp"

namespace roomlab::detect {

struct Fitting {
  const TrainOptions& options;
  bool with_depth;
  Seed seed;
};

void fit_scanners(Detector& detector, const Samples& samples, int rounds, const Fitting& fitting);
void fit_refiners(Detector& detector, const Samples& samples, const Fitting& fitting);
void fit_verifiers(Detector& detector, const Samples& samples, int trees, const Fitting& fitting);

/// Platt scaling, on the scores of out-of-fold detections.
void fit_probabilities(Detector& detector, std::span<const evaluate::Retrieved> detections);

}  // namespace roomlab::detect
