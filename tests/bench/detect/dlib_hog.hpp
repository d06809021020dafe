#pragma once

// The peer: dlib's HOG detectors, trained by its structural SVM and run together.

#include <filesystem>
#include <memory>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"

namespace roomlab::bench {

class DlibDetectors {
 public:
  /// Trains a detector for each object, on two threads, unless the folder already has it.
  DlibDetectors(const Dataset& train, const std::filesystem::path& folder);
  ~DlibDetectors();

  /// What the training took when it was done, in seconds of one core.
  double training_seconds() const;

  /// `threshold` is added to dlib's own. Average precision needs a low one, which takes longer.
  std::vector<Detection> detect(const Frame& frame, double threshold) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace roomlab::bench
