// Expectation-maximisation in the manner of word alignment. The aligner gives the evidence for each tag,
// the tagger moves towards the tags' posterior, and the posterior goes back to the aligner.

#include <cmath>

#include "grounding/aligner.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;

constexpr int kRounds = 8;
constexpr double kTaggerRate = 0.2;
constexpr double kTaggerDropout = 0.2;

/// One AdaGrad step on the conditional random field, towards the posterior that the evidence gives.
TagTable teach_tagger(const Features& features, const TagTable& evidence, Weights& tagger,
                      std::vector<double>& squares) {
  const std::vector<TaggerScores> scores = score_words(tagger, features);
  const TagPosterior informed = tag_posterior(scores, evidence);
  const TagPosterior blind = tag_posterior(scores, filled_table(scores.size(), 1));
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Eigen::Array<double, kTaggerColumns, 1> slope =
        as_array(informed.uses[i]) - as_array(blind.uses[i]);
    const double steepness = slope.square().sum();
    for (const auto [row, value] : features[i]) {
      squares[row] += value * value * steepness;
      ArrayXd::Map(&tagger.values[row * kTaggerColumns], kTaggerColumns) +=
          kTaggerRate * value / std::sqrt(squares[row]) * slope;
    }
  }
  return informed.tags;
}

}  // namespace

void learn_phrasing(std::span<const Example> examples, Model& model, Seed seed) {
  std::set<std::string> seen;
  for (const Example& example : examples) {
    for (const std::string& word : example.sentence.words) {
      if (!word.empty() && !seen.insert(word).second) model.vocabulary.insert(word);
    }
  }
  std::vector<Cues> cues;
  for (const Example& example : examples)
    cues.push_back(context_cues(example.sentence.words, model.vocabulary));
  model.tagger = blank_weights(cues, kTaggerColumns);
  std::vector<Features> features;
  features.reserve(cues.size());
  for (const Cues& sentence : cues) features.push_back(look_up(model.tagger, sentence));

  Aligner aligner(model, examples);
  std::vector<double> squares(model.tagger.rows.size(), 0.1);
  Random random(seed);
  for (int round = 0; round < kRounds; ++round) {
    for (const int e : shuffled_order(examples.size(), random)) {
      Features kept = features[e];
      for (auto& word : kept) std::erase_if(word, [&](Feature) { return random.chance(kTaggerDropout); });
      aligner.remove(e);
      aligner.add(e, teach_tagger(kept, aligner.evidence(e), model.tagger, squares));
    }
  }
}

}  // namespace roomlab::grounding
