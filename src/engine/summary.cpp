#include "roomlab/engine/summary.hpp"

#include <algorithm>
#include <span>

#include "engine/layouts.hpp"
#include "engine/metric_names.hpp"
#include "engine/over_seeds.hpp"

namespace roomlab::engine {
namespace {

/// The origins of the data behind each task.
std::vector<std::set<Origin>> trace_origins(const Plan& plan, const std::vector<Outcome>& outcomes) {
  std::vector<std::set<Origin>> origins(plan.tasks.size());
  for (std::size_t task = 0; task < plan.tasks.size(); ++task) {
    if (outcomes[task].entry) origins[task] = outcomes[task].entry->findings.origins;
    for (const auto& [input, source] : plan.tasks[task].inputs) {
      origins[task].insert(origins[source.task].begin(), origins[source.task].end());
    }
  }
  return origins;
}

class Summariser {
 public:
  Summariser(const Experiment& experiment, const Plan& plan, const std::vector<Outcome>& outcomes)
      : experiment_(experiment), plan_(plan), outcomes_(outcomes), origins_(trace_origins(plan, outcomes)) {}

  Summary run() {
    const std::size_t stages = plan_.cells.front().members.size();
    for (std::size_t variant = 0; variant < experiment_.variants.size(); ++variant) {
      for (std::size_t member = 0; member < stages; ++member) ++uses_[{member, tasks_of(variant, member)}];
    }
    summary_.sections.emplace_back();
    for (std::size_t variant = 0; variant < experiment_.variants.size(); ++variant) {
      for (std::size_t member = 0; member < stages; ++member) {
        add_measures(variant, member);
        add_section(variant, member);
      }
    }
    for (std::size_t index = 0; index < experiment_.exports.size(); ++index) add_export(index);

    Findings& own = summary_.sections.front().second = fill_layouts(experiment_, summary_.measures);
    for (const std::set<Origin>& origins : origins_) own.origins.insert(origins.begin(), origins.end());
    if (std::ranges::any_of(outcomes_, [](const Outcome& outcome) { return !outcome.entry; })) {
      own.warnings.emplace_back(
          "Some stages failed. Their figures are missing, or are means over fewer seeds.");
    }
    return std::move(summary_);
  }

 private:
  std::span<const SweepCell> cells_of(std::size_t variant) const {
    return std::span(plan_.cells).subspan(variant * experiment_.seeds.size(), experiment_.seeds.size());
  }

  Schedule::Tasks tasks_of(std::size_t variant, std::size_t member) const {
    Schedule::Tasks tasks;
    for (const SweepCell& cell : cells_of(variant)) tasks.push_back(cell.members[member].task);
    return tasks;
  }

  void add_measures(std::size_t variant, std::size_t member) {
    std::map<std::string, std::vector<double>> values;
    for (const std::size_t task : tasks_of(variant, member)) {
      if (!outcomes_[task].entry) continue;
      for (const auto& [name, value] : outcomes_[task].entry->findings.metrics) values[name].push_back(value);
    }
    const SweepCell::Member& stage = cells_of(variant).front().members[member];
    for (const auto& [name, over_seeds] : values) {
      Measure measure = measure_of(over_seeds);
      measure.kind = find_declared(signature_of(*plan_.tasks[stage.task].type), name)->kind;
      summary_.measures[experiment_.variants[variant].qualify(stage.report_as + "." + name)] = measure;
    }
  }

  /// A stage that several variants share is shown once, and bears no variant's name if all do.
  void add_section(std::size_t variant, std::size_t member) {
    const Schedule::Tasks tasks = tasks_of(variant, member);
    const std::string& report_as = cells_of(variant).front().members[member].report_as;
    if (!shown_.emplace(report_as, tasks).second) return;

    std::vector<SeedFindings> runs;
    std::set<Origin> origins;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (!outcomes_[tasks[i]].entry || (i > 0 && tasks[i] == tasks[0])) continue;
      runs.push_back({experiment_.seeds[i], &outcomes_[tasks[i]].entry->findings});
      origins.insert(origins_[tasks[i]].begin(), origins_[tasks[i]].end());
    }
    if (runs.empty()) return;
    Findings findings = merge_over_seeds(runs);
    findings.origins = origins;
    const bool is_common = uses_.at({member, tasks}) == experiment_.variants.size();
    summary_.sections.emplace_back(is_common ? report_as : experiment_.variants[variant].qualify(report_as),
                                   std::move(findings));
  }

  /// A file that all cells share is written once, under its plain name.
  void add_export(std::size_t index) {
    const auto task_in = [&](const SweepCell& cell) { return cell.exports[index].second.task; };
    const bool is_common =
        std::ranges::count(plan_.cells, task_in(plan_.cells.front()), task_in) == std::ssize(plan_.cells);
    for (const SweepCell& cell : plan_.cells) {
      const auto& [file, source] = cell.exports[index];
      if (!outcomes_[source.task].entry) continue;
      const std::string seeded =
          experiment_.seeds.size() == 1 ? file : fmt::format("seed={}.{}", cell.seed, file);
      const std::string name = is_common ? file : experiment_.variants[cell.variant].qualify(seeded);
      summary_.exports[name] = outcomes_[source.task].entry->path_of(source.output);
    }
  }

  const Experiment& experiment_;
  const Plan& plan_;
  const std::vector<Outcome>& outcomes_;
  std::vector<std::set<Origin>> origins_;
  std::map<std::pair<std::size_t, Schedule::Tasks>, std::size_t> uses_;  ///< By member, in variants.
  std::set<std::pair<std::string, Schedule::Tasks>> shown_;
  Summary summary_;
};

}  // namespace

Summary summarise(const Experiment& experiment, const Plan& plan, const std::vector<Outcome>& outcomes) {
  return Summariser(experiment, plan, outcomes).run();
}

}  // namespace roomlab::engine
