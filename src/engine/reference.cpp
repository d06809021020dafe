#include "roomlab/engine/reference.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>

namespace roomlab::engine {
namespace {

constexpr double kStandardErrors = 3;
constexpr double kRounding = 1e-9;
constexpr double kTimeRatioSlack = 0.3;
constexpr double kLeastTimeRatioSlack = 0.1;  ///< A share of time saved may be near 0.
constexpr std::size_t kShortHash = 8;

/// The last of the experiment's tolerances that matches, or else the default for the metric's kind.
double tolerance_for(const std::string& name, const Measure& expected, const Measure& found,
                     const std::vector<Setting>& tolerances) {
  std::optional<double> stated;
  for (const Setting& setting : tolerances) {
    if (setting.key == name || fnmatch(setting.key.c_str(), name.c_str(), 0) == 0)
      from_value(setting.value, stated);
  }
  if (stated) return *stated;
  if (found.kind == MetricKind::time_ratio)
    return std::max(kTimeRatioSlack * std::abs(expected.mean), kLeastTimeRatioSlack);
  return kStandardErrors * expected.deviation * std::sqrt(1.0 / expected.seeds + 1.0 / found.seeds);
}

MetricCheck check_metric(const std::string& name, const Measure& expected, const Measures& measures,
                         const std::vector<Setting>& tolerances) {
  const auto found = measures.find(name);
  if (found == measures.end()) return {name, expected.mean, std::nan(""), 0, "is missing"};
  const Measure& measure = found->second;
  if (!std::isfinite(measure.mean)) return {name, expected.mean, measure.mean, 0, "is not a number"};
  if (measure.kind == MetricKind::time) return {name, expected.mean, measure.mean, std::nan("")};

  MetricCheck check{name, expected.mean, measure.mean, tolerance_for(name, expected, measure, tolerances)};
  if (std::abs(check.found - check.expected) >
      check.tolerance + kRounding * std::max(1.0, std::abs(check.expected))) {
    check.failure = fmt::format("{} from {:.6g} to {:.6g}, by more than {:.3g}",
                                check.found < check.expected ? "fell" : "rose", check.expected, check.found,
                                check.tolerance);
  }
  return check;
}

}  // namespace

Reference reference_of(const RunRecord& run) {
  Reference reference{run.version, run.measures};
  std::erase_if(reference.measures, [](const auto& entry) { return !std::isfinite(entry.second.mean); });
  for (const StageRecord& stage : run.stages) {
    Ingredients options;
    Ingredients code;
    for (const auto& [name, value] : stage.ingredients) {
      if (name.starts_with("input ") || name == "host" || name == kOccasion) continue;
      (name.starts_with("code of ") || name == "toolchain" ? code : options)[name] = value;
    }
    reference.stages.push_back({stage.label, key_of(options).substr(0, kShortHash),
                                key_of(code).substr(0, kShortHash), stage.output_hash.substr(0, kShortHash)});
  }
  return reference;
}

std::vector<MetricCheck> check_metrics(const Reference& reference, const Measures& measures,
                                       const std::vector<Setting>& tolerances) {
  std::vector<MetricCheck> checks;
  checks.reserve(reference.measures.size());
  for (const auto& [name, expected] : reference.measures)
    checks.push_back(check_metric(name, expected, measures, tolerances));
  return checks;
}

std::string first_changed_stage(const Reference& before, const Reference& after) {
  std::map<std::string, Reference::Stage> earlier;
  for (const Reference::Stage& stage : before.stages) earlier[stage.label] = stage;
  for (const Reference::Stage& stage : after.stages) {
    const auto found = earlier.find(stage.label);
    if (found == earlier.end()) return fmt::format("The stage '{}' is new.", stage.label);
    const Reference::Stage& old = found->second;
    if (old.output == stage.output) continue;
    const char* cause =
        old.options != stage.options
            ? (old.code != stage.code ? "its options and its code changed" : "its options or files changed")
        : old.code != stage.code ? "its code or the toolchain changed"
                                 : "its options and code are the same, so its wiring or the machine differs";
    return fmt::format("The first stage whose output changed is '{}': {}.", stage.label, cause);
  }
  return "";
}

}  // namespace roomlab::engine
