#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "stages/curves.hpp"
#include "stages/records.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

/// The pictures of one side, with their nouns and a method's scores in the same order.
struct RankedPictures {
  std::vector<Record> records;
  ScoreTable nouns;
  ScoreTable scores;

  RankedPictures(const Dataset& truth, Side side, const ScoreTable& all_nouns, const ScoreTable& all_scores)
      : records(boxed_records(truth, side, {})),
        nouns(all_nouns.select(record_ids(records))),
        scores(all_scores.select(nouns.items)) {}

  /// A word that was never learned ranks all pictures alike.
  evaluate::PrecisionRecall curve(std::size_t noun) const {
    const std::optional<int> word = find_label(scores.columns, nouns.columns[noun]);
    std::vector<evaluate::Retrieved> items;
    items.reserve(records.size());
    for (std::size_t i = 0; i < records.size(); ++i)
      items.push_back({word ? scores.row(i)[*word] : 0, nouns.row(i)[noun] > 0});
    const std::size_t positives = std::ranges::count(items, true, &evaluate::Retrieved::relevant);
    return evaluate::precision_recall(std::move(items), positives);
  }

  Table predictions() const {
    Table table{.name = "predictions",
                .title = "Each word's probability in each test picture",
                .style = Table::Style::per_item,
                .header = {"picture", "caption"}};
    table.header.insert(table.header.end(), scores.columns.begin(), scores.columns.end());
    for (std::size_t i = 0; i < records.size(); ++i) {
      std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{records[i].id, records[i].caption});
      for (const double score : scores.row(i)) row.emplace_back(score);
    }
    return table;
  }
};

struct EvaluateWords : Stage {
  Path scores;
  Path nouns;
  Path truth;

  void describe(Signature& signature) override {
    signature.input("scores", scores, kWordScores, "A method's scores.");
    signature.input("nouns", nouns, kNouns, "The head nouns of all captions.");
    signature.input("truth", truth, kCorpus, "Which pictures are for testing.");
    signature.metric("map",
                     "Mean average precision of ranking the test pictures, over the nouns that they have.");
    signature.metric("cv_map", "The same on training pictures, out of fold. Choose settings by this.");
    signature.metric("chance",
                     "The mean share of test pictures that have a noun, which is what guessing scores.");
    signature.metric("ap.*", "One noun's average precision on test pictures.");
  }

  void run(Context& context) const override {
    const Dataset labels = corpus::open_dataset(truth);
    const auto all_nouns = load_model<ScoreTable>(nouns);
    const auto all_scores = load_model<ScoreTable>(scores);
    const RankedPictures test(labels, Side::test, all_nouns, all_scores);
    const RankedPictures training(labels, Side::training, all_nouns, all_scores);

    Findings& findings = context.findings;
    Table table{.name = "words",
                .title = "Average precision by noun",
                .style = Table::Style::detail,
                .header = {"noun", "test pictures", "chance", "AP", "training pictures", "AP out of fold"}};
    Plot plot{.title = "Precision and recall on test pictures", .x_label = "recall", .y_label = "precision"};
    std::map<std::string, std::vector<double>> by_noun{{"map", {}}, {"cv_map", {}}, {"chance", {}}};
    for (std::size_t noun = 0; noun < all_nouns.columns.size(); ++noun) {
      const std::string& name = all_nouns.columns[noun];
      const evaluate::PrecisionRecall tested = test.curve(noun);
      const evaluate::PrecisionRecall held_out = training.curve(noun);
      by_noun["cv_map"].push_back(held_out.area());
      if (tested.positives == 0) continue;
      const double chance = static_cast<double>(tested.positives) / static_cast<double>(test.records.size());
      by_noun["chance"].push_back(chance);
      by_noun["map"].push_back(findings.metrics["ap." + label_key(name)] = tested.area());
      table.rows.push_back({name, static_cast<std::int64_t>(tested.positives), chance, tested.area(),
                            static_cast<std::int64_t>(held_out.positives), held_out.area()});
      plot.series.push_back(curve_series(name, tested));
      if (held_out.positives == 0) {
        findings.warnings.push_back(
            fmt::format("no training caption has '{}', so it scores as chance", name));
      }
    }
    for (const auto& [metric, values] : by_noun) findings.metrics[metric] = evaluate::mean_of_defined(values);
    table.rows.push_back(
        {"mean", "", findings.metrics["chance"], findings.metrics["map"], "", findings.metrics["cv_map"]});
    findings.tables = {table, test.predictions()};
    findings.plots = {plot};
  }
};

const Registration<EvaluateWords> kEvaluateWords(
    "evaluate_words", "Scores how well each word ranks pictures, with precision-recall curves (Fig. 4).");

}  // namespace
}  // namespace roomlab::stages
