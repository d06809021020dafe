#pragma once

// Finding objects with a trained model (Espinace et al., sections 3.2 and 4.1).

#include <cstdint>
#include <memory>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/detect/model.hpp"

namespace roomlab::detect {

struct DetectOptions {
  /// Switching it off scores every window, which shows what the focus of attention saves and loses.
  bool focus = true;
  /// Weak detections are kept, because average precision and likelihood ratios need them.
  int max_detections = 20;

  void describe(OptionList& list);
};

/// What has been spent on a frame. The counts do not depend on the clock or on the threads.
struct Work {
  std::int64_t windows = 0;     ///< Pairs of a window and an object that were considered.
  std::int64_t scored = 0;      ///< Those that the focus of attention let through to a classifier.
  std::int64_t operations = 0;  ///< Steps of all kinds, each weighted by its rough cost in cycles.

  void operator+=(const Work& more) {
    windows += more.windows;
    scored += more.scored;
    operations += more.operations;
  }
};

/// Runs detectors on one frame as they are asked for. Channels are computed when the first detector
/// needs them, and then shared. An object's detections do not depend on what else was run.
///
/// It refers to the model, which must outlive it. Call it from one thread at a time.
class FrameDetector {
 public:
  /// Give a training frame's Record::fold, and it meets only classifiers that did not train on it.
  /// Set Frame::floor if you have already estimated it. No work is done yet.
  FrameDetector(const Model& model, Frame frame, const DetectOptions& options = {}, int fold = -1);
  ~FrameDetector();
  FrameDetector(FrameDetector&&) noexcept;
  FrameDetector& operator=(FrameDetector&&) noexcept;

  /// One object's detections, the most probable first, in the frame's own pixels.
  std::vector<Detection> detect(int object);
  /// Those of every object, in the model's order. The detectors run in parallel.
  std::vector<Detection> detect_all();

  /// The operations that detect(object) should add now: the detector's mean on the training frames,
  /// and the channels that it reads and that have not been computed yet.
  double expected_operations(int object) const;
  Work work() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Every object's detections in a frame of any size, with or without depth.
std::vector<Detection> detect_objects(const Model& model, const Frame& frame,
                                      const DetectOptions& options = {});

/// The same for many frames. Those that the model trained on get out-of-fold detections.
DetectionSet detect_objects(const Model& model, const Dataset& frames, const DetectOptions& options = {},
                            const Progress& progress = {});

}  // namespace roomlab::detect
