#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <charconv>
#include <cmath>
#include <iostream>

#include "cli/folders.hpp"
#include "cli/stage_changes.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/engine/reference.hpp"
#include "roomlab/evaluate/uncertainty.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

using engine::RunRecord;
using engine::StageRecord;

std::int64_t run_number(const std::string& text) {
  std::int64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size()) {
    throw InputError("'{}' is not a run's number; `roomlab runs` lists them", text);
  }
  return number;
}

Table causes(const RunRecord& a, const RunRecord& b) {
  Table table{.title = "Parameters, code and data", .header = {"Stage", "Cells", "Output", "Changed"}};
  for (const auto& [stage, what, matters, cells] : stage_changes(a, b))
    table.rows.push_back({stage, cells, matters ? "differs" : "same", what});
  table.note = engine::first_changed_stage(engine::reference_of(a), engine::reference_of(b));
  return table;
}

/// Welch's two-sided test on the means over seeds.
double p_over_seeds(const engine::Measure& a, const engine::Measure& b) {
  const double variance_a = a.deviation * a.deviation / a.seeds;
  const double variance_b = b.deviation * b.deviation / b.seeds;
  const double variance = variance_a + variance_b;
  if (a.seeds < 2 || b.seeds < 2 || !(variance > 0)) return std::nan("");
  const double freedom = variance * variance /
                         (variance_a * variance_a / (a.seeds - 1) + variance_b * variance_b / (b.seeds - 1));
  return 2 * cdf(boost::math::students_t(freedom), -std::abs(a.mean - b.mean) / std::sqrt(variance));
}

Table metric_changes(const RunRecord& a, const RunRecord& b) {
  Table table{.title = "Metrics",
              .header = {"Metric", fmt::format("Run {}", a.id), fmt::format("Run {}", b.id), "Change", "p"}};
  const engine::Measure absent{std::nan(""), 0, 1};
  std::map<std::string, std::pair<engine::Measure, engine::Measure>> both;
  for (const auto& [name, measure] : a.measures) both[name] = {measure, absent};
  for (const auto& [name, measure] : b.measures)
    both.try_emplace(name, absent, absent).first->second.second = measure;
  for (const auto& [name, pair] : both) {
    const auto& [first, second] = pair;
    if (first.mean == second.mean || (std::isnan(first.mean) && std::isnan(second.mean))) continue;
    table.rows.push_back(
        {name, first.mean, second.mean, second.mean - first.mean, p_over_seeds(first, second)});
  }
  table.note =
      fmt::format("{} others are equal. p is from Welch's test over seeds, where both runs have several.",
                  both.size() - table.rows.size());
  return table;
}

struct ItemAnswers {
  std::vector<std::string> items;
  std::vector<evaluate::Outcome> outcomes;
};

/// A stage's per-item predictions, if it has any and the cache still holds them.
ItemAnswers answers_of(const StageRecord& stage, engine::Cache& cache, std::vector<std::string>& classes) {
  const auto class_of = [&](const Cell& cell) {
    const auto& name = std::get<std::string>(cell);
    if (!find_label(classes, name)) classes.push_back(name);
    return *find_label(classes, name);
  };
  ItemAnswers answers;
  const std::optional<engine::Entry> entry = cache.find(stage.key, engine::Nature::pure);
  for (const Table& table : entry ? entry->findings.tables : std::vector<Table>{}) {
    const std::vector<std::string> wanted{"id", "room", "truth", "predicted"};
    if (table.header.size() < wanted.size() ||
        !std::equal(wanted.begin(), wanted.end(), table.header.begin()))
      continue;
    for (const std::vector<Cell>& row : table.rows) {
      answers.items.push_back(std::get<std::string>(row[0]) + "\n" + std::get<std::string>(row[2]));
      answers.outcomes.push_back({class_of(row[2]), class_of(row[3]), 0, std::get<std::string>(row[1])});
    }
  }
  return answers;
}

Table paired_tests(const RunRecord& a, const RunRecord& b, engine::Cache& cache) {
  Table table{.title = "Accuracy on the same items",
              .note = "A paired permutation test over rooms, with the change's 95% interval.",
              .header = {"Stage", "Change", "p"}};
  for (const auto& [first, second] : paired_stages(a, b)) {
    if (!first || !second || first->output_hash == second->output_hash) continue;
    std::vector<std::string> classes;
    const ItemAnswers before = answers_of(*first, cache, classes);
    const ItemAnswers after = answers_of(*second, cache, classes);
    if (before.items.empty() || before.items != after.items) continue;
    const evaluate::Comparison test =
        evaluate::compare_paired(after.outcomes, before.outcomes, static_cast<int>(classes.size()));
    table.rows.push_back({first->label, test.difference, test.p_value});
  }
  return table;
}

class DiffCommand : public Command {
 public:
  void describe(Flags flags) override { folders_.describe_cache(flags); }

  int run(const std::vector<std::string>& operands) override {
    engine::Cache cache(folders_.environment().cache);
    const engine::Ledger ledger = engine::Ledger::existing(cache.root());
    const RunRecord a = ledger.read(run_number(operands[0]));
    const RunRecord b = ledger.read(run_number(operands[1]));
    for (const RunRecord* run : {&a, &b}) {
      std::cout << fmt::format("Run {}: {}, {}, version {}, data {}\n", run->id, run->experiment,
                               run->started, run->version, run->data_hash);
    }
    bool differ = false;
    for (const Table& table : {causes(a, b), metric_changes(a, b), paired_tests(a, b, cache)}) {
      if (!table.rows.empty()) std::cout << '\n' << report::to_terminal(table);
      differ = differ || !table.rows.empty();
    }
    if (!differ) std::cout << "Their parameters, code, data and metrics are the same.\n";
    return kDone;
  }

 private:
  Folders folders_;
};

const CommandRegistration<DiffCommand> kDiffCommand(
    {"diff", "A B", "Compares two runs: parameters, metrics and significance.", "roomlab diff 41 42"});

}  // namespace
}  // namespace roomlab::cli
