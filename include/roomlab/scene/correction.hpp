#pragma once

// The likelihood takes detectors to be independent given the objects, and they are not: a sofa also
// excites the bed detector. A logistic regression on the detectors' responses learns what that gets wrong.

#include <span>
#include <vector>

#include "roomlab/scene/error_table.hpp"

namespace roomlab::scene {

/// The default one changes nothing.
struct Correction {
  double power = 1;                           ///< Of the likelihood that it corrects.
  std::vector<double> usual{};                ///< Each detector's mean response.
  std::vector<std::vector<double>> slopes{};  ///< By object, then by scene.
  std::vector<double> biases{};               ///< By scene.

  /// Corrects log-likelihoods by scene. A detector that was not run is taken to respond as usual.
  void apply(std::span<double> logs, std::span<const Detection> detections, const ObjectSet& searched) const;

  void serialize(auto& archive) { archive(power, usual, slopes, biases); }
};

/// Maximises the likelihood of the trials' scenes, all scenes counting equally, less `ridge` / 2 times the
/// squared weights. logs[i] holds the log-likelihoods of trials[i]. Unless every scene has a trial, nothing
/// is corrected.
Correction fit_correction(std::span<const Trial> trials, std::span<const std::vector<double>> logs,
                          std::size_t objects, double ridge);

}  // namespace roomlab::scene
