#include <algorithm>
#include <cmath>
#include <iostream>

#include "cli/folders.hpp"
#include "cli/progress.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/report/plot.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

class RunsCommand : public Command {
 public:
  void describe(Flags flags) override {
    using boost::program_options::value;
    folders_.describe_cache(flags);
    flags("metric", value(&metrics_)->value_name("NAME"), "Show this metric for each run.");
    flags("plot", value(&plot_)->value_name("FILE.svg"), "Plot the metrics across the runs.");
  }

  int run(const std::vector<std::string>& operands) override {
    if (!plot_.empty() && metrics_.empty()) throw InputError("--plot needs a --metric");
    const engine::Ledger ledger = engine::Ledger::existing(folders_.environment().cache);
    std::string experiment = operands.empty() ? "" : operands[0];
    if (experiment.ends_with(".toml")) experiment = engine::experiment_name(experiment);
    std::vector<engine::RunRecord> runs = ledger.list(experiment);
    if (runs.empty() && !experiment.empty()) {
      std::vector<std::string> known;
      for (const engine::RunRecord& run : ledger.list()) known.push_back(run.experiment);
      throw InputError("the ledger has no run of '{}'{}", experiment, did_you_mean(experiment, known));
    }
    for (engine::RunRecord& run : runs) {
      if (!metrics_.empty()) run.measures = ledger.read(run.id).measures;
    }

    Plot plot{.title = experiment, .x_label = "Run"};
    for (const std::string& metric : metrics_) plot.series.push_back(history_of(metric, runs));
    if (!plot_.empty()) write_file(plot_, report::to_svg(plot));
    std::cout << report::to_terminal(table_of(runs));
    return kDone;
  }

 private:
  static Series history_of(const std::string& metric, const std::vector<engine::RunRecord>& runs) {
    Series series{.name = metric, .markers = true};
    std::set<std::string> known;
    for (const engine::RunRecord& run : runs) {
      for (const auto& [name, measure] : run.measures) {
        known.insert(name);
        if (name != metric) continue;
        series.x.push_back(static_cast<double>(run.id));
        series.y.push_back(measure.mean);
        series.error.push_back(measure.deviation);
      }
    }
    if (series.x.empty())
      throw InputError("no run has the metric '{}'{}", metric,
                       did_you_mean(metric, std::vector(known.begin(), known.end())));
    return series;
  }

  Table table_of(const std::vector<engine::RunRecord>& runs) const {
    Table table{.header = {"Run", "Experiment", "Started", "Took", "Outcome", "Version", "Host", "Data"}};
    table.header.insert(table.header.end(), metrics_.begin(), metrics_.end());
    for (const engine::RunRecord& run : runs) {
      table.rows.push_back({run.id, run.experiment, run.started, format_duration(run.seconds), run.outcome,
                            run.version, run.host, run.data_hash});
      for (const std::string& metric : metrics_) {
        table.rows.back().emplace_back(run.measures.contains(metric) ? run.measures.at(metric).mean
                                                                     : std::nan(""));
      }
    }
    return table;
  }

  Folders folders_;
  std::vector<std::string> metrics_;
  std::string plot_;
};

const CommandRegistration<RunsCommand> kRunsCommand(
    {"runs", "[EXPERIMENT]", "Lists the runs in the ledger, and plots a metric across them.",
     "roomlab runs real/home --metric objects.accuracy --plot accuracy.svg"});

}  // namespace
}  // namespace roomlab::cli
