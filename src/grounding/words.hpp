#pragma once

// From text to the rows of a log-linear model. Nothing here knows a language.

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/grounding/model.hpp"
#include "roomlab/grounding/scene.hpp"

namespace roomlab::grounding {

inline constexpr int kMaxWords = 500;

using Words = std::vector<std::string>;

/// The runs of letters and digits, case-folded and normalised. Throws InputError.
Words split_words(std::string_view text);

struct Sentence {
  Words words{};           ///< The name of an object is one placeholder, whatever the name.
  std::vector<int> named;  ///< For each word, the object that it names, or kNoObject.
};

Sentence read_sentence(std::string_view text, const Scene& scene);

/// Something to notice at a word, with its strength.
struct Cue {
  std::string name;
  double value = 1;
};
using Cues = std::vector<std::vector<Cue>>;  ///< For each word.

/// For the tagger: the word, its ends and its neighbours. All words outside the vocabulary count as
/// one, so that being unknown is itself a cue.
Cues context_cues(const Words& words, const std::set<std::string>& vocabulary);

/// For the lexicon: the word and, with `subwords`, its pieces and its pair with the word before.
/// Pieces let "blaues" and "hellblauen" learn from "blau". One more entry, after the last word, is
/// the bias: what a phrase means before any word is heard, and so what an unknown word means.
Cues meaning_cues(const Words& words, bool subwords);

/// Zero weights for the cues that occur more than once.
Weights blank_weights(std::span<const Cues> sentences, int columns);

/// A cue that has weights.
struct Feature {
  int row = 0;
  double value = 1;
};
using Features = std::vector<std::vector<Feature>>;  ///< For each word.

Features look_up(const Weights& weights, const Cues& cues);

/// Adds the features' rows to `scores`.
void add_scores(const Weights& weights, std::span<const Feature> features, std::span<double> scores);

}  // namespace roomlab::grounding
