#include "cli/forecast.hpp"

#include <algorithm>

namespace roomlab::cli {
namespace {

std::string reason_to_run(const engine::Plan& plan, std::size_t task,
                          const std::vector<engine::Outcome>& outcomes,
                          const std::map<std::string, engine::StageRecord>& earlier) {
  const engine::Task& planned = plan.tasks[task];
  const auto waits = std::ranges::find_if(
      planned.inputs, [&](const auto& input) { return !outcomes[input.second.task].entry; });
  const bool inputs_known = waits == planned.inputs.end();

  const auto before = earlier.find(planned.label);
  if (before != earlier.end()) {
    engine::Ingredients was = before->second.ingredients;
    if (!inputs_known)
      std::erase_if(was, [](const auto& entry) { return entry.first.starts_with("input "); });
    const std::string changes =
        engine::describe_changes(was, inputs_known ? outcomes[task].ingredients : planned.ingredients);
    if (!changes.empty()) return "changed: " + changes;
    if (!inputs_known) return fmt::format("if {} gives something new", plan.tasks[waits->second.task].label);
  }
  return inputs_known ? "not in the cache" : "needs " + plan.tasks[waits->second.task].label;
}

}  // namespace

Table forecast(const engine::Plan& plan, engine::Cache& cache, bool refresh,
               const std::map<std::string, engine::StageRecord>& earlier) {
  engine::Observer nobody;
  engine::Schedule schedule(plan, cache, nobody, refresh);
  Table table{.header = {"Action", "Stage", "Why"}};
  std::size_t to_run = 0;
  for (std::size_t task = 0; task < plan.tasks.size(); ++task) {
    const std::optional<engine::Job> job = schedule.start(task);
    if (schedule.outcomes()[task].entry) {
      table.rows.push_back({"cached", plan.tasks[task].label, ""});
      continue;
    }
    ++to_run;
    table.rows.push_back(
        {"run", plan.tasks[task].label,
         job && job->replace ? "asked for" : reason_to_run(plan, task, schedule.outcomes(), earlier)});
  }
  table.note = fmt::format("{} of {} stages would run.", to_run, plan.tasks.size());
  return table;
}

}  // namespace roomlab::cli
