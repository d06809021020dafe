#include <cmath>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct ScoreAgreement : Stage {
  Path scores;
  Path reference;

  void describe(Signature& signature) override {
    signature.input("scores", scores, kScores, "Class probabilities.");
    signature.input("reference", reference, kScores, "Others, for the same items and classes.");
    signature.metric("distance", "The mean total variation between the two: 0 if equal, at most 1.");
    signature.metric("same_answer", "The share of items whose likeliest class is the same.");
  }

  void run(Context& context) const override {
    const auto first = load_model<ScoreTable>(scores);
    const ScoreTable second = load_model<ScoreTable>(reference).select(first.items);
    if (first.columns != second.columns) throw InputError("the two tables of scores have different classes");

    double gaps = 0;
    for (std::size_t i = 0; i < first.values.size(); ++i)
      gaps += std::abs(first.values[i] - second.values[i]);
    double same = 0;
    for (std::size_t i = 0; i < first.items.size(); ++i) same += first.best(i) == second.best(i) ? 1 : 0;
    const auto items = static_cast<double>(first.items.size());
    context.findings.metrics = {{"distance", gaps / 2 / items}, {"same_answer", same / items}};
  }
};

const Registration<ScoreAgreement> kScoreAgreement(
    "agreement", "Measures how far two sets of posteriors are apart, such as sampled and exact ones.");

}  // namespace
}  // namespace roomlab::stages
