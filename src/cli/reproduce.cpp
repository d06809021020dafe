#include <iostream>

#include "cli/batch.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

class ReproduceCommand : public Command {
 public:
  void describe(Flags flags) override { batch_.describe(flags); }

  int run(const std::vector<std::string>& operands) override {
    report::Report index{.title = "roomlab experiments"};
    Table outcomes{.title = "Outcomes", .header = {"Experiment", "Outcome", "Title, or why it was skipped"}};
    int exit_code = kDone;
    batch_.run(operands, [&](const BatchItem& item) {
      if (!item.finished) {
        outcomes.rows.push_back({item.name, "skipped", item.skipped});
        return;
      }
      const report::Report& own = item.finished->report;
      outcomes.rows.push_back({item.name, item.finished->record.outcome, own.title});
      index.links.emplace_back(item.name + ": " + own.title, item.name + "/report.html");
      index.sections.emplace_back(item.name, own.sections.front().second);
      if (item.finished->exit_code != kDone) exit_code = kFailed;
    });

    index.sections.emplace(index.sections.begin(), "", Findings{.tables = {outcomes}});
    write_file(batch_.out() / "index.html", report::to_html(index));
    std::cout << report::to_terminal(outcomes) << "Index: " << (batch_.out() / "index.html").string() << '\n';
    return exit_code;
  }

 private:
  Batch batch_;
};

const CommandRegistration<ReproduceCommand> kReproduceCommand(
    {"reproduce", "EXPERIMENT...", "Runs every experiment that has its data, and writes an index page.",
     "roomlab reproduce experiments --data data"});

}  // namespace
}  // namespace roomlab::cli
