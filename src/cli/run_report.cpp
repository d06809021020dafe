#include "cli/run_report.hpp"

#include <cmath>

#include "cli/progress.hpp"

namespace roomlab::cli {

report::Report report_of_run(const engine::Experiment& experiment, const engine::Summary& summary,
                             const engine::RunRecord& record) {
  report::Report report{.title = experiment.title,
                        .note = experiment.note,
                        .sections = summary.sections,
                        .exports = summary.exports};

  Table metrics{.title = "All metrics", .header = {"Metric", "Mean", "Standard deviation", "Seeds"}};
  for (const auto& [name, measure] : summary.measures) {
    report.metrics[name] = measure.mean;
    metrics.rows.push_back(
        {name, measure.mean, measure.seeds > 1 ? measure.deviation : std::nan(""), measure.seeds});
  }

  Table stages{.title = "Stages", .header = {"Stage", "Outcome", "Seconds", "Options or error"}};
  for (const engine::StageRecord& stage : record.stages) {
    std::string options;
    for (const auto& [name, value] : stage.ingredients) {
      if (name.starts_with("option "))
        options += fmt::format("{} = {}; ", name.substr(name.find(' ') + 1), value);
    }
    stages.rows.push_back(
        {stage.label, stage.status, stage.seconds, stage.error.empty() ? options : stage.error});
  }

  const Table facts{.title = "This run",
                    .header = {"Run", fmt::to_string(record.id)},
                    .rows = {{"Started", record.started},
                             {"Took", format_duration(record.seconds)},
                             {"Command", record.command},
                             {"Version", record.version},
                             {"Host", record.host},
                             {"Seeds", record.seeds},
                             {"Data hash", record.data_hash}}};
  report.appendices = {metrics, stages, facts};
  return report;
}

}  // namespace roomlab::cli
