#pragma once

// A translation model from visual tokens to words (Eq. 2), which is Model 1 of Brown et al.: each word
// of a caption comes from one of its picture's tokens, or from the empty token, all equally likely.

#include <span>
#include <vector>

#include "roomlab/learn/matrix.hpp"

namespace roomlab::shapes {

/// A picture and its caption, with no hint of which token goes with which word.
struct Situation {
  std::vector<int> tokens{};
  std::vector<int> words{};
};

struct Translation {
  /// t(word | token). The last row is the empty token's.
  learn::Matrix table{};

  /// Pr(word | picture) for every word. They sum to 1.
  std::vector<float> translate(std::span<const int> tokens) const;
  void serialize(auto& archive) { archive(table); }
};

struct TranslationFit {
  Translation model{};
  /// Of the captions, before each iteration and after the last.
  std::vector<double> log_likelihoods{};
  /// Each token's share of the mutual information between tokens and words, in nats, by Melamed's measure.
  std::vector<double> information{};
};

/// Expectation maximisation, from a table in which all words are equally likely.
TranslationFit fit_translation(std::span<const Situation> situations, int tokens, int words, int iterations);

}  // namespace roomlab::shapes
