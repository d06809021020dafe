#pragma once

// The steps of learn_lexicon.

#include <span>
#include <vector>

#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::shapes {

/// The fewest pictures that say anything of a token. A class matches the one it was cut from perfectly.
inline constexpr int kLeastPresence = 3;

/// Examples, and how strongly a token's presence in them goes with a word's.
class Bitext {
 public:
  Bitext(std::vector<Example> examples, int words);

  const std::vector<Example>& examples() const { return examples_; }
  std::size_t size() const { return examples_.size(); }
  int words() const { return static_cast<int>(totals_.size()); }
  bool has(std::size_t example, int word) const { return has_[example * totals_.size() + word] != 0; }

  /// The mutual information between a word and a token that is in `present` examples, `shared` of them
  /// with the word. It is 0 if the token makes the word less likely.
  double association(int word, int present, int shared) const;
  /// The same for every word and token, as rows and columns.
  cv::Mat1d associations(std::span<const Reading> readings, int tokens) const;

  struct Threshold {
    Cost cost = 0;
    double association = 0;
  };
  /// The threshold at which a token with these costs, one an example, says most about the word,
  /// among those that leave it present in at most `most_present` examples.
  Threshold best_threshold(std::span<const Cost> costs, int word, std::size_t most_present) const;

  std::vector<Reading> read(const Tokens& tokens) const;
  TranslationFit translate(const Tokens& tokens, std::span<const Reading> readings, int iterations) const;

 private:
  std::vector<Example> examples_;
  std::vector<char> has_;
  std::vector<int> totals_;
  std::vector<double> n_log_n_;
};

/// Sets each class's threshold so that it says most about the word that it translates to.
void learn_thresholds(Tokens& tokens, const Bitext& bitext, const LexiconOptions& options);

/// Melamed's search for non-compositional compounds.
void find_compounds(Tokens& tokens, const Bitext& bitext, const LexiconOptions& options);

WordWeights learn_weights(const Bitext& bitext, std::span<const Reading> readings,
                          const WeightOptions& options);
std::vector<float> weigh_words(const WordWeights& weights, const PictureMatch& picture,
                               const Reading& reading);

std::vector<std::vector<Voter>> learn_voters(const Tokens& tokens, const Bitext& bitext,
                                             std::span<const Reading> readings);
/// The box on the canvas that most votes agree on; the whole drawing if there is no vote.
Box locate_word(std::span<const Voter> voters, const Tokens& tokens, const PictureMatch& picture,
                const Reading& reading);

/// The indices of the `count` largest positive values, largest first.
std::vector<int> largest_of(std::span<const double> values, int count);

}  // namespace roomlab::shapes
