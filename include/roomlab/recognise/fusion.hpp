#pragma once

// One posterior from the posteriors of several parts:
//
//   p(scene) is proportional to exp(bias[scene]) x product over parts of p_part(scene) ^ weight[part].
//
// The parts see the same room, so they share their evidence and their mistakes. Weights below 1,
// learned where no part had seen the room, keep that from being counted twice.

#include <span>
#include <string>
#include <vector>

#include "roomlab/learn/classifier.hpp"

namespace roomlab::recognise {

struct Fusion {
  static constexpr auto kFileKind = "fusion";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> scenes{};
  std::vector<std::string> parts{};
  learn::Calibration pool{};

  /// Each part's probabilities have a row a frame and a column a scene, and so has the result.
  learn::Matrix operator()(std::span<const learn::Matrix> posteriors) const;

  void serialize(auto& archive) { archive(scenes, parts, pool); }
};

/// Learns from out-of-fold probabilities. The answer is the one that is best for mean class accuracy,
/// and its probability is the chance that it is right among frames like the training frames.
Fusion fit_fusion(std::vector<std::string> parts, std::span<const learn::Matrix> posteriors,
                  const learn::Labelling& labelling);

/// Each training frame's fused posterior, by weights that were learned without its fold.
learn::Matrix fuse_out_of_fold(std::span<const learn::Matrix> posteriors, const learn::Labelling& labelling);

/// A part's probabilities for some frames, with its columns in the order of `scenes`. Throws InputError
/// if it lacks a frame or a scene, or if its numbers are not probabilities.
learn::Matrix posteriors_in(const ScoreTable& scores, const std::vector<std::string>& items,
                            const std::vector<std::string>& scenes);

}  // namespace roomlab::recognise
