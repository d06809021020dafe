#pragma once

// Fitting each of a detector's classifiers, once for each fold, to examples that have been collected.

#include "detect/sampling.hpp"
#include "roomlab/detect/train.hpp"

namespace roomlab::detect {

struct Fitting {
  const TrainOptions& options;
  bool with_depth;
  Seed seed;
};

void fit_scanners(Detector& detector, const Samples& samples, int rounds, const Fitting& fitting);
/// Sets the scanners' floors from random windows. Those that they trained on would score too low.
void fit_cascades(Detector& detector, const Samples& typical, const Fitting& fitting);
void fit_refiners(Detector& detector, const Samples& samples, const Fitting& fitting);
void fit_verifiers(Detector& detector, const Samples& samples, const Fitting& fitting);

}  // namespace roomlab::detect
