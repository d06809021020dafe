#pragma once

#include <map>

#include "grounding/learning.hpp"

namespace roomlab::grounding {

/// What the words in each state would be about, as a distribution over each Meanings variable.
struct Subjects {
  Eigen::ArrayXd target;
  std::array<Eigen::ArrayXd, kMaxReferences> landmarks;  ///< With their relations to the target.

  const Eigen::ArrayXd& of(Tag tag) const { return tag.phrase() == 0 ? target : landmarks[tag.phrase() - 1]; }
};

/// Each word keeps a histogram of the objects that it has been said of. A word that tends to fit an
/// example's landmark better than its target is then evidence that it describes the landmark.
class Aligner {
 public:
  /// Starts from a guess in which any word may play any role. The examples must outlive it.
  Aligner(const Model& model, std::span<const Example> examples);

  /// Takes an example out of the histograms, so that a rare word cannot vouch for itself.
  void remove(int e);
  /// Puts it back, with each word counted in each role by these shares.
  void add(int e, const TagTable& tags);
  /// The likelihood of each tag at each of its words.
  TagTable evidence(int e) const;

 private:
  struct Word {
    Eigen::ArrayXd histogram;
    std::array<double, 2> with_landmark{};  ///< Its count in utterances without and with one.
  };

  double landmark_affinity(const Word& word) const;

  Meanings meanings_;
  std::span<const Example> examples_;
  std::vector<Subjects> subjects_;
  std::vector<Eigen::ArrayXXd> said_;  ///< Each example's part in its words' histograms.
  std::map<std::string, Word> words_;
  Eigen::ArrayXd average_;
  std::array<double, 2> words_with_landmark_{};
};

}  // namespace roomlab::grounding
