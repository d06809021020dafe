#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/metric_names.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/engine/code_version.hpp"
#include "roomlab/engine/ledger.hpp"

namespace roomlab::engine {
namespace {

/// Times are left out: they differ on every run, and would hide which stage really changed.
std::string hash_of_results(const Entry& entry, const Signature& signature) {
  Ingredients results;
  for (const auto& [name, output] : entry.outputs) results["output " + name] = output.hash;
  for (const auto& [name, value] : entry.findings.metrics) {
    if (find_declared(signature, name)->kind == MetricKind::figure)
      results["metric " + name] = fmt::to_string(value);
  }
  return key_of(results);
}

}  // namespace

RunRecord open_record(const Experiment& experiment, const std::string& command) {
  return {.experiment = experiment.name,
          .started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
          .outcome = "unfinished",
          .host = host_name(),
          .version = code_version().version,
          .command = command,
          .seeds = fmt::format("{}", fmt::join(experiment.seeds, ", "))};
}

void close_record(RunRecord& record, const Plan& plan, const std::vector<Outcome>& outcomes,
                  const Measures& measures) {
  std::set<std::string> data;
  for (std::size_t i = 0; i < plan.tasks.size(); ++i) {
    const Outcome& outcome = outcomes[i];
    StageRecord& stage =
        record.stages.emplace_back(StageRecord{plan.tasks[i].label, std::string(name_of(outcome.status)),
                                               key_of(outcome.ingredients), outcome.ingredients});
    stage.error = outcome.error;
    if (const auto read = outcome.ingredients.find("data"); read != outcome.ingredients.end())
      data.insert(read->second);
    if (!outcome.entry) continue;
    if (plan.tasks[i].nature != Nature::timed)
      stage.output_hash = hash_of_results(*outcome.entry, signature_of(*plan.tasks[i].type));
    if (plan.tasks[i].nature == Nature::source) data.insert(stage.output_hash);
    stage.seconds = outcome.entry->seconds;
  }
  record.data_hash =
      data.empty() ? "no-data" : hash_bytes(fmt::format("{}", fmt::join(data, ""))).substr(0, 12);
  record.measures = measures;
  record.outcome =
      std::ranges::all_of(outcomes, [](const Outcome& o) { return o.entry.has_value(); }) ? "done" : "failed";
}

std::string describe_changes(const Ingredients& before, const Ingredients& after) {
  std::map<std::string, std::pair<std::string, std::string>> values;
  for (const auto& [name, value] : before) values[name].first = value;
  for (const auto& [name, value] : after) values[name].second = value;
  std::vector<std::string> changes;
  for (const auto& [name, value] : values) {
    if (value.first == value.second || name == kOccasion) continue;
    const bool is_readable = name.starts_with("option ") || name.starts_with("manifest ") || name == "seed";
    const bool is_in_both = !value.first.empty() && !value.second.empty();
    changes.push_back(
        is_readable && is_in_both ? fmt::format("{} ({} to {})", name, value.first, value.second) : name);
  }
  return fmt::format("{}", fmt::join(changes, ", "));
}

}  // namespace roomlab::engine
