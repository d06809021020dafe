#include "cli/runner.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "cli/forecast.hpp"
#include "cli/progress.hpp"
#include "cli/run_report.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/engine/process.hpp"
#include "roomlab/engine/slurm.hpp"

namespace roomlab::cli {
namespace {

using Status = engine::Outcome::Status;

/// Bad input is to blame only if it stopped every cell. A sweep that partly worked has failed stages.
int exit_code_of(const engine::Plan& plan, const std::vector<engine::Outcome>& outcomes) {
  const auto is_whole = [&](const engine::SweepCell& cell) {
    return std::ranges::all_of(cell.members,
                               [&](const auto& member) { return outcomes[member.task].entry.has_value(); });
  };
  if (std::ranges::all_of(plan.cells, is_whole)) return kDone;
  const bool only_refusals = std::ranges::count(outcomes, Status::failed, &engine::Outcome::status) == 0;
  return only_refusals && std::ranges::none_of(plan.cells, is_whole) ? kBadInput : kFailed;
}

void print_warnings(const engine::Summary& summary) {
  std::set<std::string> said;
  for (const auto& [name, findings] : summary.sections) {
    for (const std::string& warning : findings.warnings) {
      if (said.insert(warning).second)
        std::cerr << fmt::format("warning: {}{}\n", name.empty() ? "" : name + ": ", warning);
    }
  }
}

/// It appends nothing, so another run's list of its files stays whole.
void mark_as_output(const std::filesystem::path& folder) {
  std::error_code found_on_opening;
  std::filesystem::create_directories(folder, found_on_opening);
  if (!std::ofstream(folder / engine::kOutputMarker, std::ios::app))
    throw Error("{}: cannot be written: {}", folder.string(), std::generic_category().message(errno));
}

/// Runs that share an output folder take turns, so that it ends up with the files of one.
void write_results(const report::Report& report, const std::filesystem::path& out) {
  const engine::HeldFolder alone(out);
  remove_drafts(out);
  report::write_folder(report, out, engine::kOutputMarker);
}

}  // namespace

void Runner::describe(Command::Flags flags) {
  using boost::program_options::bool_switch;
  using boost::program_options::value;
  folders_.describe_data(flags);
  folders_.describe_cache(flags);
  flags("set", value(&adjustments_.assignments)->value_name("KEY=VALUE"),
        "Change a parameter, a stage.option or the seed.");
  flags("only", value(&adjustments_.only)->value_name("VARIANT"), "Run only this named variant.");
  flags("jobs,j", value(&threads_)->value_name("N")->notifier([](int threads) {
    if (threads < 1) throw InputError("-j must be at least 1");
  }),
        "Threads, across and within stages (all cores).");
  flags("executor", value<std::string>()->value_name("NAME")->notifier([this](const std::string& name) {
    if (name != "local" && name != "slurm")
      throw InputError("--executor must be local or slurm, not '{}'", name);
    on_slurm_ = name == "slurm";
    if (on_slurm_ && !engine::find_program("sbatch"))
      throw InputError("--executor slurm needs sbatch on PATH");
  }),
        "Where stages run: local (the default) or slurm.");
  flags("refresh", bool_switch(&refresh_), "Harvest anew. The old snapshots are kept.");
  flags("recompute", bool_switch(&recompute_), "Compute every stage, as if the stage cache were empty.");
}

engine::Cache& Runner::cache() { return cache_ ? *cache_ : cache_.emplace(folders_.environment().cache); }

Prepared Runner::prepare(const std::filesystem::path& file) {
  const engine::Environment environment = folders_.environment();
  Prepared prepared{engine::read_experiment(file, adjustments_, environment), {}};
  with_threads(threads_, [&] {
    prepared.plan = engine::make_plan(prepared.experiment, environment, cache().hashes());
  });
  if (occasion_.empty())
    occasion_ = fmt::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  for (engine::Task& task : prepared.plan.tasks) {
    // Nobody knows beforehand which of a cluster's hosts will take a timing.
    const bool anew = task.nature == engine::Nature::timed
                          ? recompute_ || on_slurm_
                          : recompute_ && task.nature == engine::Nature::pure;
    if (anew) task.ingredients[engine::kOccasion] = occasion_;
  }
  return prepared;
}

void Runner::execute(const Prepared& prepared, engine::Schedule& schedule) {
  const engine::Environment environment = folders_.environment();
  with_threads(threads_, [&] {
    if (on_slurm_) {
      engine::run_on_slurm(prepared.experiment, schedule, environment, cache(),
                           std::filesystem::canonical("/proc/self/exe"));
    } else {
      engine::run_locally(schedule, environment, cache());
    }
  });
}

bool Runner::needs_harvest(const Prepared& prepared) {
  engine::Observer nobody;
  engine::Schedule schedule(prepared.plan, cache(), nobody);
  for (std::size_t task = 0; task < prepared.plan.tasks.size(); ++task) {
    schedule.start(task);
    if (prepared.plan.tasks[task].nature == engine::Nature::source && !schedule.outcomes()[task].entry)
      return true;
  }
  return false;
}

Finished Runner::run(const Prepared& prepared, const std::filesystem::path& out) {
  const auto& [experiment, plan] = prepared;
  const auto start = std::chrono::steady_clock::now();
  mark_as_output(cache().root());
  mark_as_output(out);
  if (std::filesystem::equivalent(out, cache().root()))
    throw InputError("{}: cannot be both the output folder and the cache", out.string());
  const engine::HeldFolder in_use(cache().root(), engine::HeldFolder::Hold::shared);
  cache().remove_abandoned_work();

  std::string command = read_file("/proc/self/cmdline");
  std::ranges::replace(command, '\0', ' ');
  engine::Ledger ledger(cache().root());
  engine::RunRecord record = engine::open_record(experiment, command);
  ledger.write(record);

  std::vector<engine::Outcome> outcomes;
  {
    ProgressDisplay display(plan, ledger.last_stages(experiment.name));
    engine::Schedule schedule(plan, cache(), display, refresh_);
    execute(prepared, schedule);
    outcomes = schedule.outcomes();
  }

  const engine::Summary summary = engine::summarise(experiment, plan, outcomes);
  print_warnings(summary);
  engine::close_record(record, plan, outcomes, summary.measures);
  record.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  report::Report report = report_of_run(experiment, summary, record);
  write_results(report, out);
  ledger.write(record);
  cache().hashes().save();

  const auto count = [&](Status status) {
    return std::ranges::count(outcomes, status, &engine::Outcome::status);
  };
  std::cerr << fmt::format("Run {} of {}: {} stages computed, {} cached, {} failed, {} skipped, in {}.\n",
                           record.id, experiment.name, count(Status::computed), count(Status::cached),
                           count(Status::failed) + count(Status::refused), count(Status::skipped),
                           format_duration(record.seconds));
  return {std::move(record), std::move(report), exit_code_of(plan, outcomes)};
}

Table Runner::rehearse(const Prepared& prepared) {
  const auto& [experiment, plan] = prepared;
  std::map<std::string, engine::StageRecord> earlier;
  if (engine::Ledger::exists(cache().root()))
    earlier = engine::Ledger(cache().root()).last_stages(experiment.name);
  return forecast(plan, cache(), refresh_, earlier);
}

}  // namespace roomlab::cli
