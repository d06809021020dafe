#pragma once

#include <span>
#include <vector>

#include "detect/lessons.hpp"
#include "detect/search.hpp"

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

/// The last step of teaching. Calibrates each detector on its out-of-fold detections, and measures its
/// precision and its cost.
void examine(std::span<const Pupil> pupils, std::span<const Lesson* const> lessons, const Design& design,
             bool with_depth);

/// Each pupil's quest_of.
std::vector<Quest> quests_of(std::span<const Pupil> pupils, int fold);

}  // namespace roomlab::detect
