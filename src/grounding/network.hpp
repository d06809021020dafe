#pragma once

// The Bayesian network of Fig. 2, assembled for one utterance and one scene.
//
// Hidden are the reading, the speaker's frame, each object's type and colour, the intended object IO
// with its two zones, and for each reference clause an object RO and a relation. IO and the ROs are
// distinct. Each phrase is an observed child of the variables that it speaks of, in the object that its
// selection variable picks.

#include <Eigen/Core>
#include <vector>

#include "grounding/layout.hpp"
#include "grounding/meanings.hpp"
#include "grounding/tagger.hpp"

namespace roomlab::grounding {

/// All four frames are carried through inference at once, as one short vector.
using PerFrame = Eigen::Array<double, kFrames, 1>;

struct Phrase {
  Eigen::ArrayXd ratios;     ///< P(words | value) / P(words), for each value of each Meanings variable.
  Eigen::ArrayXd selection;  ///< Direct evidence for each object: a name, or in training the answer.
};

/// The verbal side of the network under one reading.
struct Branch {
  double prior = 1;
  std::vector<Phrase> phrases{};  ///< The intended object's, then one for each reference clause.
};

struct Network {
  Meanings meanings;
  Eigen::MatrixXd beliefs{};  ///< See believe().
  Layout layout{};
  PerFrame frames{};
  std::vector<Branch> branches{};
};

/// What each word says: the lexicon's columns by the entries of meaning_cues.
Eigen::ArrayXXd word_meanings(const Model& model, const Features& features);

/// Meanings by roles: one where a word in that role counts, and zero elsewhere. "Left" thus speaks of
/// a place in "on the left", and of a relation in "left of the cube".
Eigen::ArrayXXd audibility(const Meanings& meanings);

/// The probability of each value before any word is heard.
Eigen::ArrayXd base_rates(const Model& model);

Network assemble(const Model& model, const Scene& scene, Eigen::MatrixXd beliefs, const Sentence& sentence,
                 const Eigen::ArrayXXd& words, std::span<const Reading> readings);

/// Posteriors in one phrase, jointly with its reading.
struct PhrasePosterior {
  Eigen::ArrayXd selected;  ///< For each object.
  Eigen::ArrayXd values;    ///< For each entry of Phrase::ratios. Zero for variables it does not have.
};

struct Posterior {
  double evidence = 0;  ///< The normaliser: the probability of the observations, up to a constant.
  Eigen::ArrayXd intended{};
  PerFrame frames = PerFrame::Zero();
  Eigen::MatrixXd beliefs{};  ///< As Network::beliefs, but given the words too.
  std::vector<std::vector<PhrasePosterior>> branches{};
};

/// Every marginal, exactly, in time quadratic in the number of objects.
Posterior infer(const Network& network);

struct Selection {
  int intended = 0;
  std::array<int, kMaxReferences> references{kNoObject, kNoObject};  ///< kNoObject if there is no clause.
  double probability = 0;
};

/// Eq. 1: the likeliest IO and ROs together, with all else summed out.
Selection best_selection(const Network& network, const Posterior& posterior);

}  // namespace roomlab::grounding
