#pragma once

// The two steps of training: first how sentences are built, then what their words mean.

#include <span>
#include <vector>

#include "grounding/network.hpp"
#include "grounding/vision.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::grounding {

struct Example {
  const Scene* scene = nullptr;
  const Utterance* utterance = nullptr;
  Reports reports{};
  Sentence sentence{};  ///< The words of a name being given are blank, as the next name will be new.
};

/// Learns the vocabulary and the tagger. No corpus says which word belongs to which phrase, but the answers
/// do: a word that tends to fit the landmark better than the target is probably about the landmark.
void learn_phrasing(std::span<const Example> examples, Model& model, Seed seed);

/// Learns the lexicon and the frames' prior by maximising the probability of the answers. With
/// `fit_vision`, the confusion matrices and the classes' prior are learned in the same way.
void learn_meanings(std::span<const Example> examples, bool fit_vision, Model& model, Seed seed);

/// The derivatives of log P(answers | text, scene).
struct Gradient {
  double log_likelihood = 0;
  Eigen::ArrayXXd words{};  ///< As word_meanings.
  Eigen::ArrayXd frames{};
  Eigen::ArrayXd pairing{};
  Eigen::ArrayXd type_confusion{};
  Eigen::ArrayXd colour_confusion{};
};

Gradient find_gradient(const Model& model, const Example& example, const Eigen::ArrayXXd& words,
                       std::span<const Reading> readings);

/// The numbers below `count` in a random order.
std::vector<int> shuffled_order(std::size_t count, Random& random);

}  // namespace roomlab::grounding
