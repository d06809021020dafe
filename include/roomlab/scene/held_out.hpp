#pragma once

// Tables are counted on training frames. To judge those same frames honestly, each fold has tables of
// its own, counted without it.

#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/scene/inference.hpp"

namespace roomlab::scene {

template <class T>
struct ByFold {
  T overall;
  std::vector<T> without{};

  /// What to use for a frame with this Record::fold.
  const T& operator[](int fold) const {
    return fold >= 0 && fold < std::ssize(without) ? without[fold] : overall;
  }

  template <class Function>
  auto map(const Function& function) const {
    ByFold<std::invoke_result_t<Function, const T&>> mapped{function(overall)};
    for (const T& one : without) mapped.without.push_back(function(one));
    return mapped;
  }

  void serialize(auto& archive) { archive(overall, without); }
};

struct ReliabilityOptions {
  ErrorTableOptions errors{};
  ResponseOptions responses{};
  std::optional<double> ridge = 0.5;

  static ReliabilityOptions paper() {
    return {ErrorTableOptions::paper(), ResponseOptions::paper(), std::nullopt};
  }
  void describe(OptionList& list);
};

struct CountedReliability {
  static constexpr auto kFileKind = "error_tables";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  ByFold<Reliability> tables{};

  void serialize(auto& archive) { archive(scenes, objects, tables); }
};

/// A record as a trial of the detectors of these objects. An object is present if the record has a
/// box or a tag for it, and the scene is the record's own or else the first that it has a tag for.
Trial trial_of(const Record& record, const Dataset& dataset, std::span<const std::string> scenes,
               std::span<const std::string> objects);

/// The tables and their correction, from all the trials and from all but each fold.
ByFold<Reliability> count_reliability(std::span<const Trial> trials, const Priors& priors,
                                      const ReliabilityOptions& options);

/// The model's inference, with each fold's tables in place of its own.
ByFold<Inference> held_out(const Model& model, const ByFold<Reliability>& tables);

/// The mean of some frames' posteriors, with each true scene counting equally. Under the flat prior it
/// should be flat, but it leans where tagged photos show more than frames do.
std::vector<double> mean_posterior(std::span<const std::vector<double>> posteriors,
                                   std::span<const int> scenes);

/// The powers to which several sources' posteriors should be raised before they are multiplied, for
/// the greatest likelihood of the true scenes. Each source has one held-out posterior a frame.
std::vector<double> fit_powers(std::span<const std::vector<std::vector<double>>> sources,
                               std::span<const int> scenes);

}  // namespace roomlab::scene
