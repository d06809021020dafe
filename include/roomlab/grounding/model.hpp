#pragma once

// The learned sub-networks, from which a network is assembled for each utterance and scene.

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "roomlab/core/options.hpp"

namespace roomlab::grounding {

/// The sides of the table on which the speaker may be. The first is the camera's.
inline constexpr int kFrames = 4;

struct Options {
  enum class Recogniser {
    distribution,  ///< All of its weights, through a confusion matrix.
    confusion,     ///< Its best class, through a confusion matrix.
    certain,       ///< Its best class is the truth.
  };

  Recogniser recogniser = Recogniser::distribution;
  bool relations = true;
  bool subwords = true;
  int readings = 8;
  double misheard = 0.05;
  int epochs = 10;
  double rate = 0.4;
  double sparsity = 3;
  double dropout = 0.1;

  /// One parse, whole words, and one class for each object from the recogniser.
  static Options paper() { return {.recogniser = Recogniser::confusion, .subwords = false, .readings = 1}; }
  void describe(OptionList& list);
  void serialize(auto& archive) {
    archive(recogniser, relations, subwords, readings, misheard, epochs, rate, sparsity, dropout);
  }
};

/// A log-linear model's weights: a row for each cue, such as a word or a piece of one.
struct Weights {
  std::map<std::string, int> rows{};
  int columns = 0;
  std::vector<double> values{};

  void serialize(auto& archive) { archive(rows, columns, values); }
};

/// Type or colour, and how the recogniser errs in it.
struct Attribute {
  std::vector<std::string> classes{};
  std::vector<double> frequency{};
  std::vector<double> confusion{};  ///< Logits of P(reported | true), one true class after another.

  int size() const { return static_cast<int>(classes.size()); }
  void serialize(auto& archive) { archive(classes, frequency, confusion); }
};

struct Model {
  static constexpr auto kFileKind = "grounding";
  static constexpr int kFileVersion = 1;

  Options options{};
  Attribute type{};
  Attribute colour{};
  std::vector<double> pairing{};                 ///< Logits of P(type, colour), one colour after another.
  std::vector<std::vector<int>> superclasses{};  ///< The types under each noun of the hierarchy.
  std::array<double, kFrames> frames{};          ///< Logits of P(frame).
  double reach = 1;                    ///< How far reference objects tend to be, in gaps between neighbours.
  bool naming = false;                 ///< Whether any training utterance gave a name.
  std::set<std::string> vocabulary{};  ///< The words that occurred more than once.
  Weights tagger{};                    ///< What part each word plays in its sentence.
  Weights lexicon{};                   ///< What each word says about type, colour, place and relation.

  /// Throws InputError if the parts do not fit together.
  void check() const;
  void serialize(auto& archive) {
    archive(options, type, colour, pairing, superclasses, frames, reach, naming, vocabulary, tagger, lexicon);
  }
};

}  // namespace roomlab::grounding
