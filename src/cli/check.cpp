#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <ranges>

#include "cli/batch.hpp"
#include "cli/stage_changes.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/engine/reference.hpp"
#include "roomlab/report/junit.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

using report::TestSuite;

std::string why_no_reference(const engine::RunRecord& run, const References& references) {
  std::set<std::string> others;
  std::error_code absent;
  for (const std::filesystem::path& folder :
       std::filesystem::directory_iterator(references.of(run.experiment), absent)) {
    others.insert(folder.filename());
  }
  const std::string cause = others.empty()
                                ? "there is none"
                                : fmt::format("there is none for this data ({}), only for other data ({})",
                                              run.data_hash, fmt::join(others, ", "));
  return cause + "; if the figures are right, `roomlab accept` with the same arguments makes a first one";
}

/// A reference holds only hashes. The ledger has the values, if it has a run that gave the same outputs.
std::string changes_since(const engine::Reference& reference, const engine::RunRecord& run,
                          const engine::Ledger& ledger) {
  constexpr std::size_t kMostNamed = 5;
  const std::vector<engine::RunRecord> runs = ledger.list(run.experiment);
  for (const engine::RunRecord& listed : runs | std::views::reverse) {
    if (listed.id >= run.id || listed.data_hash != run.data_hash) continue;
    const engine::RunRecord good = ledger.read(listed.id);
    const auto output = &engine::Reference::Stage::output;
    if (!std::ranges::equal(engine::reference_of(good).stages, reference.stages, {}, output, output))
      continue;
    std::vector<std::string> causes;
    for (const StageChange& change : stage_changes(good, run)) {
      if (change.matters && causes.size() < kMostNamed) causes.push_back(change.stage + ": " + change.what);
    }
    if (causes.empty()) break;
    return fmt::format("{}. Run {} last gave the reference: see `roomlab diff {} {}`.",
                       fmt::join(causes, "; "), good.id, good.id, run.id);
  }
  return "";
}

TestSuite check_run(const BatchItem& item, const References& references, const std::filesystem::path& cache) {
  if (!item.finished) return {item.name, 0, {{.name = "data", .skipped = item.skipped}}};
  const engine::RunRecord& run = item.finished->record;
  TestSuite suite{item.name, run.seconds};
  for (const engine::StageRecord& stage : run.stages) {
    if (!stage.error.empty()) suite.cases.push_back({"stage " + stage.label, stage.error});
  }
  if (!std::filesystem::exists(references.file_for(run))) {
    suite.cases.push_back({"reference", why_no_reference(run, references)});
    return suite;
  }

  const engine::Reference reference = engine::read_reference(references.file_for(run));
  const std::vector<engine::MetricCheck> checks =
      engine::check_metrics(reference, run.measures, item.tolerances);
  if (checks.empty()) suite.cases.push_back({"reference", "it has no metric to check"});
  if (std::ranges::any_of(checks, [](const engine::MetricCheck& check) { return !check.failure.empty(); })) {
    const std::string change = engine::first_changed_stage(reference, engine::reference_of(run));
    if (!change.empty())
      suite.cases.push_back(
          {"stages", fmt::format("{} The reference is from version {}.", change, reference.version)});
    if (const std::string causes = changes_since(reference, run, engine::Ledger(cache)); !causes.empty())
      suite.cases.push_back({"changes", causes});
  }
  for (const engine::MetricCheck& check : checks) suite.cases.push_back({check.name, check.failure});
  return suite;
}

class CheckCommand : public Command {
 public:
  void describe(Flags flags) override {
    batch_.describe(flags);
    references_.describe(flags);
  }

  int run(const std::vector<std::string>& operands) override {
    std::vector<TestSuite> suites;
    batch_.run(operands, [&](const BatchItem& item) {
      suites.push_back(check_run(item, references_, batch_.cache()));
    });

    Table verdicts{.title = "Checks", .header = {"Experiment", "Verdict", "Checks", "Note"}};
    Table failures{.title = "Failures", .header = {"Experiment", "What", "How"}};
    bool ran_any = false;
    for (const TestSuite& suite : suites) {
      const std::size_t before = failures.rows.size();
      for (const TestSuite::Case& test : suite.cases) {
        if (!test.failure.empty()) failures.rows.push_back({suite.name, test.name, test.failure});
      }
      const std::string& skipped = suite.cases.front().skipped;
      const char* verdict = !skipped.empty()                ? "skipped"
                            : failures.rows.size() > before ? "FAILED"
                                                            : "passed";
      verdicts.rows.push_back({suite.name, verdict, skipped.empty() ? std::ssize(suite.cases) : 0, skipped});
      ran_any = ran_any || skipped.empty();
    }
    if (!ran_any) verdicts.note = "Nothing was checked, which counts as a failure.";

    const bool failed = !failures.rows.empty();
    write_file(batch_.out() / "check.xml", report::to_junit(suites));
    write_file(batch_.out() / "check.md",
               report::to_markdown(verdicts) + (failed ? "\n" + report::to_markdown(failures) : ""));
    std::cout << (failed ? report::to_terminal(failures) + "\n" : "") << report::to_terminal(verdicts);
    return failed || !ran_any ? kFailed : kDone;
  }

 private:
  Batch batch_;
  References references_;
};

const CommandRegistration<CheckCommand> kCheckCommand(
    {"check", "EXPERIMENT...", "Runs experiments, and compares their figures with the accepted ones.",
     "roomlab check experiments --quick --recompute"});

}  // namespace
}  // namespace roomlab::cli
