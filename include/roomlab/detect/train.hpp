#pragma once

#include <optional>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/detect/model.hpp"
#include "roomlab/features/cell_channels.hpp"

namespace roomlab::detect {

/// What a model makes of depth.
enum class DepthUse {
  optional,  ///< Uses it, and works without. With channel features, that takes two sets of detectors.
  required,  ///< Saves training the second set, and refuses frames without depth.
  ignored,
};

struct TrainOptions {
  Design design{};
  DepthUse depth = DepthUse::optional;
  std::vector<features::Family> channels{features::Family::colour, features::Family::gradient,
                                         features::Family::depth,  features::Family::tilt,
                                         features::Family::height, features::Family::placement};
  std::optional<int> positives{};
  int folds = 4;
  int max_frames = 4000;
  int frame_memory = 2000;  ///< In megabytes.
  bool mirror = true;
  bool learn_shapes = true;
  int positive_windows = 2000;
  int negative_windows = 4000;
  int mining_rounds = 2;
  int mining_frames = 600;
  int rounds = 64;
  int candidates = 48;
  float survival = 0.01F;
  int refiner_trees = 128;
  int verifier_trees = 600;

  static TrainOptions paper();
  void describe(OptionList& list);
  /// Throws InputError if an option is out of range, or the options leave the trees nothing to read.
  void check() const;
};

struct Training {
  /// How one object's detector came out, on the training frames.
  struct Summary {
    int boxes = 0;                 ///< Those that it learned from.
    double average_precision = 0;  ///< Out of fold, at an overlap of 0.5. NaN if there was no box.
  };

  Model model{};
  std::vector<Summary> depth_summaries{};    ///< Of Model::depth_detectors.
  std::vector<Summary> picture_summaries{};  ///< Of Model::picture_detectors.
};

/// Trains a detector for each of the dataset's objects, on its training frames.
///
/// The Gaussians are fitted to the same frames. If those have no depth, as with web photos, `measured`
/// may give other training frames, with depth and boxes, to fit them to.
Training train_detectors(const Dataset& dataset, const TrainOptions& options, Seed seed,
                         const Progress& progress = {}, const Dataset* measured = nullptr);

}  // namespace roomlab::detect
