#pragma once

// How far to believe a window's output: p(o_1:S | c_1:L) of Espinace et al., Eq. 2-6 and section 4.2.
//
// The paper multiplies over all 90,000 windows. Nearly all of them output "nothing", and those that do
// not come in overlapping clumps, so the product is taken over the windows that survive suppression,
// with one factor, `missed`, standing for all the rest.

#include <span>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/scene/object_set.hpp"

namespace roomlab::scene {

/// A place where some detector fired, with p(c_w | f_w, d_w).
struct Window {
  struct Output {
    int object = 0;
    double probability = 0;
  };

  Box box{};
  std::vector<Output> outputs{};  ///< What they leave of 1 is the chance of "nothing".
};

/// Joins the two-class detectors that fired on one place into one distribution (section 3.3).
/// Each is even with "nothing" at its threshold, as AdaBoost's normalised output is. Calibrated
/// probabilities would count a detector's false alarms twice, here and in the error table.
std::vector<Window> join_windows(std::span<const Detection> detections, float min_probability);

/// A frame whose contents are known, with what the detectors made of it. They must not have been
/// trained on its room.
struct Trial {
  int scene = -1;  ///< -1 if unknown.
  ObjectSet present{};
  std::vector<Annotation> boxes{};  ///< Empty for a photo that has only tags.
  std::vector<Detection> detections{};
  int fold = -1;
};

struct ErrorTableOptions {
  enum class Form {
    confusions,  ///< Eq. 4: any output may speak for any object, as a false "sofa" does for a bed.
    general,     ///< Eq. 6: an output speaks for its own object alone.
  };

  Form form = Form::confusions;
  float min_probability = 0.2F;

  /// The paper's detectors are seldom sure of anything in real homes.
  static ErrorTableOptions paper() { return {.form = Form::general, .min_probability = 0.02F}; }
  void describe(OptionList& list);
};

struct ErrorTable {
  float min_probability = 0;  ///< Weaker detections were not counted, and are not evidence.
  /// shows[k][s] is the chance that a window with output k shows object s (Eq. 3).
  std::vector<std::vector<double>> shows{};
  /// The chance that an object is there although no surviving window shows it.
  std::vector<double> missed{};

  void serialize(auto& archive) { archive(min_probability, shows, missed); }
};

/// Counts true and false positives. A window shows an object if it overlaps one of its boxes. Where
/// an object is present but has no box, nobody knows which window shows it, and the credit is shared
/// out by expectation-maximisation.
ErrorTable count_errors(std::span<const Trial> trials, std::size_t objects, const ErrorTableOptions& options);

}  // namespace roomlab::scene
