#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/evaluate/uncertainty.hpp"
#include "stages/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct CompareMethods : Stage {
  std::vector<Path> scores;
  Path truth;
  std::vector<std::string> names;

  void describe(Signature& signature) override {
    signature.input_list("scores", scores, kScores, "Each method's probabilities for the same test frames.");
    signature.input("truth", truth, kCorpus, "The labels.");
    signature.options.add("names", names, "The methods' names, in the same order.").required();
    signature.metric("difference.*", "FIRST.SECOND: the first method's accuracy minus the second's.");
    signature.metric("p.*", "FIRST.SECOND: the two-sided p-value of that difference.");
  }

  /// Methods may order their columns differently, so answers are numbered as the corpus numbers scenes.
  static std::vector<evaluate::Outcome> outcomes_of(const ScoreTable& table, const Dataset& labels) {
    const std::vector<Record> records = labelled_records(labels, Side::test, table.columns);
    std::vector<evaluate::Outcome> outcomes =
        evaluate::frame_outcomes(table.select(record_ids(records)), records);
    const auto renumbered = [&](int column) {
      return find_label(labels.scenes, table.columns[column]).value_or(labels.scenes.size());
    };
    for (evaluate::Outcome& outcome : outcomes) {
      outcome.truth = renumbered(outcome.truth);
      outcome.predicted = renumbered(outcome.predicted);
    }
    return outcomes;
  }

  void run(Context& context) const override {
    if (names.size() != scores.size()) {
      throw InputError("there are {} names for {} methods' scores", names.size(), scores.size());
    }
    const Dataset labels = corpus::open_dataset(truth);
    const int classes = static_cast<int>(labels.scenes.size()) + 1;  // The last is any scene that it lacks.
    std::vector<std::vector<evaluate::Outcome>> outcomes;
    outcomes.reserve(scores.size());
    for (const Path& path : scores) outcomes.push_back(outcomes_of(load_model<ScoreTable>(path), labels));

    Table table{.name = "comparison",
                .title = "Paired comparisons of mean class accuracy",
                .note =
                    "95% intervals and permutation tests over test rooms. The p-values are not corrected "
                    "for the number of comparisons.",
                .header = {"method", "against", "difference", "p"}};
    for (std::size_t a = 0; a < names.size(); ++a) {
      for (std::size_t b = a + 1; b < names.size(); ++b) {
        const auto [difference, p_value] = evaluate::compare_paired(outcomes[a], outcomes[b], classes);
        context.findings.metrics[fmt::format("difference.{}.{}", names[a], names[b])] = difference.value;
        context.findings.metrics[fmt::format("p.{}.{}", names[a], names[b])] = p_value;
        table.rows.push_back({names[a], names[b], difference, p_value});
      }
    }
    context.findings.tables = {table};
  }
};

const Registration<CompareMethods> kCompareMethods(
    "compare", "Tests whether scene classifiers differ, pair by pair, on the same test rooms.");

}  // namespace
}  // namespace roomlab::stages
