#include "roomlab/shapes/lexicon.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "roomlab/core/error.hpp"
#include "shapes/training.hpp"

namespace roomlab::shapes {
namespace {

constexpr std::size_t kMostExamples = 5000;
constexpr float kLeastChance = 1e-6F;
constexpr float kSquaredPixelsPerNat =
    1.2F;  ///< Weighs a compound's arrangement against the fit of its parts.

Lexicon fit_lexicon(const Vocabulary& vocabulary, const Bitext& bitext, const std::vector<std::string>& words,
                    const LexiconOptions& options) {
  Lexicon lexicon{words, vocabulary.edges.size};
  Tokens& tokens = lexicon.tokens;
  tokens = {vocabulary.chamfer.transformations(), options.compounds.sigma * vocabulary.edges.size,
            kSquaredPixelsPerNat * kNoMatch / vocabulary.chamfer.ceiling()};
  learn_thresholds(tokens, bitext, options);
  find_compounds(tokens, bitext, options);

  const std::vector<Reading> readings = bitext.read(tokens);
  lexicon.translation = bitext.translate(tokens, readings, options.iterations).model;
  if (options.scoring == LexiconOptions::Scoring::weights) {
    lexicon.weights = learn_weights(bitext, readings, options.weights);
  }
  lexicon.voters = learn_voters(tokens, bitext, readings);
  return lexicon;
}

/// As Lexicon::describe, but with scores in place of probabilities.
std::vector<Detection> score_words(const Lexicon& lexicon, const PictureMatch& picture) {
  const Reading reading = lexicon.tokens.read(picture);
  std::vector<float> scores;
  if (lexicon.weights) {
    scores = weigh_words(*lexicon.weights, picture, reading);
  } else {
    scores = lexicon.translation.translate(lexicon.tokens.fuse(reading.present));
    for (float& score : scores) score = std::log(std::max(score, kLeastChance));
  }
  std::vector<Detection> found;
  found.reserve(scores.size());
  for (int word = 0; word < std::ssize(scores); ++word) {
    const Box box = locate_word(lexicon.voters[word], lexicon.tokens, picture, reading);
    found.push_back(
        {word, canvas_to_picture(box, lexicon.canvas, {picture.width, picture.height}), scores[word]});
  }
  return found;
}

/// Platt's scaling is a choice between two classes, of which "absent" always scores 0.
std::array<learn::Matrix, 1> absent_or_present(std::span<const Detection> scored) {
  learn::Matrix scores(static_cast<int>(scored.size()), 2);
  for (std::size_t i = 0; i < scored.size(); ++i) scores(i, 1) = scored[i].probability;
  return {scores};
}

void apply_calibration(const learn::Calibration& calibration, std::vector<Detection>& scored) {
  const learn::Matrix chances = calibration.probabilities(absent_or_present(scored));
  for (std::size_t i = 0; i < scored.size(); ++i) scored[i].probability = chances(i, 1);
}

/// One curve serves all words, as most have too few pictures for one of their own.
learn::Calibration calibrate_words(std::span<const Example> examples,
                                   std::span<const std::vector<Detection>> held_out) {
  std::vector<Detection> scored;
  std::vector<int> named;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    for (const Detection& word : held_out[i]) {
      scored.push_back(word);
      named.push_back(std::ranges::count(examples[i].words, word.object) > 0 ? 1 : 0);
    }
  }
  return learn::fit_calibration(absent_or_present(scored), named, std::vector<float>(named.size(), 1));
}

void require_same_classes(const PictureMatch& picture, std::size_t classes) {
  if (picture.classes.size() == classes) return;
  throw InputError("a picture was matched with {} fragment classes, but the vocabulary has {}",
                   picture.classes.size(), classes);
}

}  // namespace

std::vector<Detection> Lexicon::describe(const PictureMatch& picture) const {
  require_same_classes(picture, tokens.classes());
  std::vector<Detection> found = score_words(*this, picture);
  apply_calibration(calibration, found);
  return found;
}

TrainedLexicon learn_lexicon(const Vocabulary& vocabulary, std::span<const Example> examples,
                             const std::vector<std::string>& words, const LexiconOptions& options) {
  validate(options);
  std::set<int> folds;
  for (const Example& example : examples) {
    require_same_classes(*example.picture, vocabulary.classes.size());
    folds.insert(example.fold);
  }
  if (words.size() < 2 || folds.size() < 2 || examples.size() > kMostExamples) {
    throw InputError("learning needs 2 words, 2 folds and at most {} pictures, but there are {}, {} and {}",
                     kMostExamples, words.size(), folds.size(), examples.size());
  }
  const auto fit_without = [&](std::optional<int> fold) {
    std::vector<Example> kept;
    std::ranges::copy_if(examples, std::back_inserter(kept),
                         [&](const Example& example) { return example.fold != fold; });
    return fit_lexicon(vocabulary, {std::move(kept), static_cast<int>(words.size())}, words, options);
  };

  TrainedLexicon trained{fit_without(std::nullopt), std::vector<std::vector<Detection>>(examples.size())};
  for (const int fold : folds) {
    const Lexicon others = fit_without(fold);
    parallel_for(examples.size(), [&](std::size_t i) {
      if (examples[i].fold == fold) trained.held_out[i] = score_words(others, *examples[i].picture);
    });
  }
  trained.lexicon.calibration = calibrate_words(examples, trained.held_out);
  for (std::vector<Detection>& scored : trained.held_out)
    apply_calibration(trained.lexicon.calibration, scored);
  return trained;
}

}  // namespace roomlab::shapes
