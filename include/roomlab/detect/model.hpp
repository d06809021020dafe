#pragma once

// What training produces. docs/detectors.md describes the method.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/features/histograms.hpp"
#include "roomlab/learn/trees.hpp"

namespace roomlab::detect {

enum class Features {
  channels,    ///< Means of colour and depth channels, classified by boosted trees.
  histograms,  ///< The paper's 1932 histograms, classified by AdaBoost over random forests.
};

/// The geometric properties of a window (Eq. 12).
enum class Cue { size, height, dispersion };

/// The choices that both training and detection follow.
struct Design {
  Features features = Features::channels;
  features::HistogramOptions histograms{};
  int smallest_window = 20;
  std::vector<Cue> cues{Cue::size, Cue::height, Cue::dispersion};
  bool log_cues = true;
  float focus_radius = 4;
  float cue_weight = 1;
  int proposals = 64;
  float overlap = 0.35F;
  bool voting = true;

  void describe(OptionList& list);
  void serialize(auto& archive) {
    archive(features, histograms, smallest_window, cues, log_cues, focus_radius, cue_weight, proposals,
            overlap, voting);
  }
};

/// p(d | c) of section 4.1.2, over a window's width, height, height above the floor and depth
/// dispersion, all in metres or, but for the third, their logarithms. Only width and height are correlated.
struct Gaussians {
  std::array<float, 4> means{};
  std::array<float, 4> deviations{};
  float correlation = 0;

  void serialize(auto& archive) { archive(means, deviations, correlation); }
};

/// The windows that are worth scanning for an object.
struct ShapeRange {
  float least_aspect = 0;  ///< Width over height.
  float most_aspect = 1e6F;
  float least_area = 0;  ///< In pixels of the working picture.

  bool admits(float width, float height) const {
    return width >= least_aspect * height && width <= most_aspect * height && width * height >= least_area;
  }
  void serialize(auto& archive) { archive(least_aspect, most_aspect, least_area); }
};

/// The steps from windows to scored boxes. Refiners and verifier have no trees if they are not used.
struct Classifiers {
  learn::Ensemble scanner{};                  ///< A cascade over every window in focus.
  std::array<learn::Ensemble, 4> refiners{};  ///< Move the left, top, right and bottom of its best windows.
  learn::Ensemble verifier{};                 ///< Scores the moved boxes, with finer features.

  void serialize(auto& archive) { archive(scanner, refiners, verifier); }
};

/// One object's detector. It has no trees, and finds nothing, if training had no box of the object.
struct Detector {
  ShapeRange shapes{};
  std::optional<Gaussians> gaussians{};
  std::vector<Classifiers> members{};  ///< members[k] was trained without the frames of fold k.
  /// Their mean, which new frames meet. A model retrained on all folds would score differently from
  /// those that the calibration, and everything learned from their detections, were fitted to.
  Classifiers committee{};
  /// Added to the committee's scores. Averaging removes noise, which lowers the best score in a frame.
  float lift = 0;
  float slope = 1;  ///< A detection's log odds are slope * score + intercept.
  float intercept = 0;
  double operations = 0;  ///< Its mean cost for a frame, without the channels.

  void serialize(auto& archive) {
    archive(shapes, gaussians, members, committee, lift, slope, intercept, operations);
  }
};

/// Trained detectors for some objects.
struct Model {
  static constexpr auto kFileKind = "detectors";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> objects{};
  Design design{};
  /// Each list has a detector for every object, or is empty. Frames with depth meet the first if there is
  /// one. The second's trees read only the picture, though its Gaussians apply when there is depth.
  std::vector<Detector> depth_detectors{};
  std::vector<Detector> picture_detectors{};
  std::vector<std::string> training_frames{};  ///< Record ids, sorted.

  /// Halves the model by dropping what only out-of-fold detection needs.
  void forget_folds();

  /// Throws InputError if its parts do not fit together.
  void check() const;
  void serialize(auto& archive) {
    archive(objects, design, depth_detectors, picture_detectors, training_frames);
  }
};

}  // namespace roomlab::detect
