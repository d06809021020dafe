#pragma once

// Training frames as views. As many as memory allows are decoded once, and the rest whenever they are read.

#include <functional>
#include <vector>

#include "detect/view.hpp"
#include "roomlab/core/dataset.hpp"
#include "roomlab/detect/train.hpp"

namespace roomlab::detect {

struct Lesson {
  std::function<View()> view{};
  bool has_depth = false;
  int fold = 0;                           ///< After merging, so it names the member that must not see it.
  bool is_copy = false;                   ///< Mirrored and zoomed.
  std::vector<Annotation> annotations{};  ///< In the view's pixels.
  /// The same, but boxes beyond TrainOptions::positives are marked as ignored.
  std::vector<Annotation> taught{};
};

/// The lessons of a dataset's training frames, with `folds` folds, each followed by its copy if it has one.
/// The dataset must outlive them.
std::vector<Lesson> prepare_lessons(const Dataset& dataset, const TrainOptions& options, int folds, Seed seed,
                                    const Progress& progress);

/// The boxes of an object that a lesson teaches.
std::vector<Box> taught_boxes(const Lesson& lesson, int object);

}  // namespace roomlab::detect
