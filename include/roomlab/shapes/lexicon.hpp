#pragma once

// What words look like, learned from pictures and captions alone (Wachsmuth and Swadzba, section 3).

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "roomlab/core/detection.hpp"
#include "roomlab/learn/calibration.hpp"
#include "roomlab/shapes/tokens.hpp"
#include "roomlab/shapes/translation.hpp"

namespace roomlab::shapes {

struct CompoundOptions {
  int rounds = 2;
  int parts = 3;
  int shortlist = 60;
  int occurrences = 4;
  float sigma = 0.05F;

  void describe(OptionList& list);
};

struct WeightOptions {
  float sharpness = 4;
  float home = 1.2F;
  float compounds = 3;
  float gamma = 0.8F;
  float ridge = 0.02F;

  void describe(OptionList& list);
};

struct LexiconOptions {
  enum class Scoring { translation, weights };

  Scoring scoring = Scoring::weights;
  int iterations = 8;
  int threshold_rounds = 2;
  /// Model 1 averages over the tokens of a picture, so those that are everywhere drown the rest.
  float presence = 0.08F;
  CompoundOptions compounds{};
  WeightOptions weights{};

  /// Words are scored by the translation model itself.
  static LexiconOptions paper() { return {.scoring = Scoring::translation, .presence = 0.15F}; }
  void describe(OptionList& list);
};

/// A training picture.
struct Example {
  const PictureMatch* picture = nullptr;
  std::vector<int> words{};  ///< The head nouns of its caption.
  int group = 0;             ///< Pictures of one product series look alike, and are not independent.
  int fold = 0;
};

/// Kernel ridge regression from how strongly every token responds to whether each word applies.
struct WordWeights {
  float sharpness = 0;
  float home = 0;
  float compounds = 0;
  float gamma = 0;
  learn::Matrix responses{};     ///< A column for each training picture.
  learn::Matrix coefficients{};  ///< Training pictures by words.

  void serialize(auto& archive) { archive(sharpness, home, compounds, gamma, responses, coefficients); }
};

/// A token that speaks for a word, and where the word's object lies when it is found.
struct Voter {
  int token = 0;
  Box object{};  ///< From the token's hit, at scale 1 and not mirrored.
  float weight = 0;

  void serialize(auto& archive) { archive(token, object, weight); }
};

struct Lexicon {
  std::vector<std::string> words{};
  int canvas = 0;
  Tokens tokens{};
  Translation translation{};
  std::optional<WordWeights> weights{};      ///< If present, they score the words.
  std::vector<std::vector<Voter>> voters{};  ///< For each word, the weightiest first.
  learn::Calibration calibration{};

  /// One detection for each word, in order: the chance that the caption has it, and where it would be.
  std::vector<Detection> describe(const PictureMatch& picture) const;
  void serialize(auto& archive) { archive(words, canvas, tokens, translation, weights, voters, calibration); }
};

struct TrainedLexicon {
  Lexicon lexicon{};  ///< From all examples.
  /// Each example as described by a lexicon that did not see its fold. Calibration is fitted to these.
  std::vector<std::vector<Detection>> held_out{};
};

/// Throws InputError unless there are two words and two folds, and at most 5000 examples.
TrainedLexicon learn_lexicon(const Vocabulary& vocabulary, std::span<const Example> examples,
                             const std::vector<std::string>& words, const LexiconOptions& options);

/// All that is needed to name what a new picture shows:
///
///   const Matcher matcher(model.vocabulary);
///   const std::vector<Detection> words = model.lexicon.describe(matcher.match(picture));
struct WordModel {
  static constexpr auto kFileKind = "word-shapes";
  static constexpr int kFileVersion = 1;

  Vocabulary vocabulary{};
  Lexicon lexicon{};

  void check() const;
  void serialize(auto& archive) { archive(vocabulary, lexicon); }
};

}  // namespace roomlab::shapes
