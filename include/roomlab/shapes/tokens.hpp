#pragma once

// What the translation model reads in a picture. Tokens are numbered with the fragment classes first
// and the compounds after them.

#include <span>
#include <vector>

#include "roomlab/shapes/matching.hpp"

namespace roomlab::shapes {

inline constexpr int kMostParts = 4;

/// Fragment classes with spatial relations between them (Eq. 7).
struct Compound {
  /// Where the parts lay in one training picture, from the first of them. Its differences are the
  /// kernel centres of Eq. 8.
  struct Occurrence {
    int group = 0;  ///< The picture's product series.
    std::array<std::int16_t, kMostParts> x{};
    std::array<std::int16_t, kMostParts> y{};

    void serialize(auto& archive) { archive(group, x, y); }
  };

  std::array<int, 2> sources{};  ///< The two earlier tokens that were joined.
  std::vector<int> parts{};      ///< Their fragment classes.
  std::vector<Occurrence> occurrences{};
  int word = 0;  ///< In whose pictures it occurred.

  /// Eq. 8 for parts j and k at this offset from one to the other, times 2 pi sigma^2 so that it is at
  /// most 1. Occurrences in `own_group` are left out, or a training picture would confirm itself.
  float relation(int j, int k, cv::Point offset, float sigma, int own_group) const;
  void serialize(auto& archive) { archive(sources, parts, occurrences, word); }
};

/// The group of a picture that was not trained on.
inline constexpr int kNewGroup = -1;

/// The best arrangement of a compound's parts in a picture.
struct CompoundMatch {
  Cost cost = kNoMatch;
  std::array<Hit, kMostParts> hits{};
};

/// A picture in terms of tokens.
struct Reading {
  std::vector<Hit> best{};     ///< For every token. A compound lies where its first part does.
  std::vector<int> present{};  ///< The tokens within their thresholds.
};

struct Tokens {
  std::vector<Transformation> transformations{};
  float sigma = 0;         ///< Of Eq. 8, in canvas pixels.
  float cost_per_nat = 0;  ///< What a relation that is e times less likely adds to a compound's cost.
  std::vector<Compound> compounds{};
  std::vector<Cost> thresholds{};  ///< Eta for every token: it is present below this cost.

  int size() const { return static_cast<int>(thresholds.size()); }
  int classes() const { return size() - static_cast<int>(compounds.size()); }
  /// The fragment classes that make up any token.
  std::vector<int> parts_of(int token) const;

  /// The parts' positions from the first, mirrored back if that is mirrored.
  Compound::Occurrence arrangement(std::span<const Hit> hits) const;
  /// Tries every choice among the parts' hits. The cost is their mean cost, plus the cost of the mean
  /// -log r over all pairs.
  CompoundMatch match(const Compound& compound, const PictureMatch& picture, int group = kNewGroup) const;
  /// Whether every part is within its threshold, without which a compound is not present.
  bool has_parts(const Compound& compound, const PictureMatch& picture) const;

  Reading read(const PictureMatch& picture, int group = kNewGroup) const;
  /// Melamed's fusion: a compound takes the place of the tokens that it was made from.
  std::vector<int> fuse(std::span<const int> present) const;

  void serialize(auto& archive) { archive(transformations, sigma, cost_per_nat, compounds, thresholds); }
};

}  // namespace roomlab::shapes
