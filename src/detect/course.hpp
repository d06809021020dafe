#pragma once

#include <span>
#include <vector>

#include "detect/lessons.hpp"

namespace roomlab::detect {

/// A detector in training. It arrives with its shapes, its Gaussians and an empty member for each fold.
struct Pupil {
  int object = 0;
  Detector* detector = nullptr;
  Training::Summary* summary = nullptr;  ///< With the number of boxes already set.
};

/// Trains some detectors together, so that they share each pass over the lessons. An object's detector
/// does not depend on which others it is trained with.
void teach(std::span<const Pupil> pupils, std::span<const Lesson* const> lessons, const TrainOptions& options,
           bool with_depth, Seed seed, const Progress& progress);

}  // namespace roomlab::detect
