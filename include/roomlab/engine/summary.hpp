#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "roomlab/engine/schedule.hpp"

namespace roomlab::engine {

/// A metric over the seeds of a run.
struct Measure {
  double mean = 0;
  double deviation = 0;  ///< The sample standard deviation; 0 for one seed.
  int seeds = 0;
  MetricKind kind = MetricKind::figure;
};

using Measures = std::map<std::string, Measure>;

/// What a run has to show.
struct Summary {
  Measures measures{};
  /// The experiment's own tables and plots, under an empty name, and then each stage's findings
  /// under "variant.stage". Each states the origins of its data.
  std::vector<std::pair<std::string, Findings>> sections{};
  std::map<std::string, std::filesystem::path> exports{};  ///< By file name.
};

Summary summarise(const Experiment& experiment, const Plan& plan, const std::vector<Outcome>& outcomes);

}  // namespace roomlab::engine
