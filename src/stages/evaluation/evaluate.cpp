#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/evaluate/uncertainty.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

using evaluate::Confusion;
using evaluate::Outcome;

Table confusion_table(const std::vector<Outcome>& outcomes, const std::vector<std::string>& scenes,
                      const evaluate::ConfusionEstimate& estimate) {
  const Confusion counts(static_cast<int>(scenes.size()), outcomes);
  const auto [accuracy, low, high] = estimate.accuracy;
  Table table{.name = "confusion",
              .title = "Confusion matrix",
              .note = fmt::format("Mean class accuracy {:.3f} (95% interval {:.3f} to {:.3f}, by resampling "
                                  "rooms) over {} test frames. Rows are the truth.",
                                  accuracy, low, high, outcomes.size()),
              .style = Table::Style::heat_map,
              .header = {"truth"}};
  table.header.insert(table.header.end(), scenes.begin(), scenes.end());
  table.header.insert(table.header.end(), {"frames", "right, with interval"});
  for (int truth = 0; truth < counts.classes(); ++truth) {
    std::vector<Cell>& row = table.rows.emplace_back(1, scenes[truth]);
    for (const Estimate& rate : estimate.rates[truth]) row.emplace_back(rate.value);
    row.insert(row.end(), {counts.support(truth), estimate.rates[truth][truth]});
  }
  return table;
}

Table interval_table(const std::vector<std::string>& scenes, const evaluate::ConfusionEstimate& estimate) {
  Table table{.name = "confusion_intervals",
              .title = "Confusion matrix with 95% intervals",
              .style = Table::Style::detail,
              .header = {"truth"}};
  table.header.insert(table.header.end(), scenes.begin(), scenes.end());
  for (std::size_t truth = 0; truth < scenes.size(); ++truth) {
    std::vector<Cell>& row = table.rows.emplace_back(1, scenes[truth]);
    row.insert(row.end(), estimate.rates[truth].begin(), estimate.rates[truth].end());
  }
  return table;
}

Table prediction_table(const ScoreTable& scores, const std::vector<Record>& records) {
  Table table{.name = "predictions",
              .title = "Predictions",
              .style = Table::Style::per_item,
              .header = {"id", "room", "truth", "predicted"}};
  table.header.insert(table.header.end(), scores.columns.begin(), scores.columns.end());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    table.rows.push_back(
        {record.id, record.room, scores.columns[record.scene], scores.columns[scores.best(i)]});
    for (const float probability : scores.row(i)) table.rows.back().emplace_back(double{probability});
  }
  return table;
}

struct EvaluateScores : Stage {
  Path scores;
  Path truth;
  Path coverage;

  void describe(Signature& signature) override {
    signature.input("scores", scores, kScores, "Class probabilities of every labelled test frame.");
    signature.input("truth", truth, kCorpus, "The labels.");
    signature.optional_input("coverage", coverage, kCoverage,
                             "Which frames the method answered. All, if absent.");
    signature.metric("accuracy",
                     "Mean class accuracy over all test frames; an unanswered one counts as guessed.");
    signature.metric("accuracy_low", "The lower end of its 95% interval, by resampling rooms.");
    signature.metric("accuracy_high", "The upper end.");
    signature.metric("cv_accuracy", "The same over training frames, out of fold. Choose settings by this.");
    signature.metric("room_accuracy", "Mean class accuracy over test rooms, each one's frames combined.");
    signature.metric("ece", "Expected calibration error on test frames, in ten bins.");
    signature.metric("coverage", "The share of test frames that were answered.");
    signature.metric("answered_accuracy", "Mean class accuracy over those alone.");
    signature.metric("recall.*", "The share of a scene's test frames that were right.");
    signature.metric("frames", "How many test frames there are.");
  }

  void run(Context& context) const override {
    const auto all_scores = load_model<ScoreTable>(scores);
    const std::vector<std::string>& scenes = all_scores.columns;
    const int classes = static_cast<int>(scenes.size());
    const Dataset labels = corpus::open_dataset(truth);
    const std::vector<Record> records = labelled_records(labels, Side::test, scenes);
    if (records.empty()) throw InputError("no test frame has a scene label, so there is nothing to evaluate");

    const ScoreTable tested = all_scores.select(record_ids(records));
    const std::vector<Outcome> outcomes = evaluate::frame_outcomes(tested, records);
    const std::vector<Outcome> answered = answered_among(outcomes, records);
    const evaluate::ConfusionEstimate estimate = evaluate::bootstrap_confusion(outcomes, classes);

    Findings& findings = context.findings;
    findings.metrics = {
        {"accuracy", estimate.accuracy.value},
        {"accuracy_low", estimate.accuracy.low},
        {"accuracy_high", estimate.accuracy.high},
        {"cv_accuracy", training_accuracy(all_scores, labels)},
        {"room_accuracy", Confusion(classes, evaluate::room_outcomes(tested, records)).mean_class_accuracy()},
        {"ece", evaluate::expected_calibration_error(outcomes)},
        {"coverage", static_cast<double>(answered.size()) / static_cast<double>(outcomes.size())},
        {"answered_accuracy", Confusion(classes, answered).mean_class_accuracy()},
        {"frames", outcomes.size()}};
    for (int c = 0; c < classes; ++c) {
      const double recall = findings.metrics["recall." + label_key(scenes[c])] = estimate.rates[c][c].value;
      if (std::isnan(recall)) {
        findings.warnings.push_back(
            fmt::format("no test frame is a '{}'; accuracy leaves it out", scenes[c]));
      }
    }
    findings.tables = {confusion_table(outcomes, scenes, estimate), interval_table(scenes, estimate),
                       prediction_table(tested, records)};
    if (!answered.empty() && answered.size() < outcomes.size()) {
      Table& table = findings.tables.emplace_back(
          confusion_table(answered, scenes, evaluate::bootstrap_confusion(answered, classes)));
      table.name = "confusion_answered";
      table.title = "Confusion matrix of the frames in which something was detected";
      table.style = Table::Style::detail;
    }
  }

  std::vector<Outcome> answered_among(const std::vector<Outcome>& outcomes,
                                      const std::vector<Record>& records) const {
    if (coverage.empty()) return outcomes;
    const ScoreTable flags = load_model<ScoreTable>(coverage).select(record_ids(records));
    std::vector<Outcome> answered;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (flags.values[i] > 0) answered.push_back(outcomes[i]);
    }
    return answered;
  }

  /// NaN if the method scored no training frame of this corpus.
  static double training_accuracy(const ScoreTable& table, const Dataset& labels) {
    const std::set<std::string> scored(table.items.begin(), table.items.end());
    std::vector<Record> records = labelled_records(labels, Side::training, table.columns);
    std::erase_if(records, [&](const Record& record) { return !scored.contains(record.id); });
    return Confusion(static_cast<int>(table.columns.size()),
                     evaluate::frame_outcomes(table.select(record_ids(records)), records))
        .mean_class_accuracy();
  }
};

const Registration<EvaluateScores> kEvaluateScores(
    "evaluate", "Scores a scene classifier: accuracy, calibration and a confusion matrix with intervals.");

}  // namespace
}  // namespace roomlab::stages
