#pragma once

#include <vector>

#include "roomlab/core/seed.hpp"
#include "roomlab/shapes/edges.hpp"

namespace roomlab::shapes {

/// A connected run of boundary pixels (Eq. 3).
struct Fragment {
  std::vector<Edgel> points{};  ///< In order along the boundary, about the centre of their bounds.
  int x = 0;                    ///< Where that centre lay on the canvas: the fragment's home.
  int y = 0;

  void serialize(auto& archive) { archive(points, x, y); }
};

struct ChainOptions {
  int shortest = 40;
  int longest = 160;
  int gap = 2;

  void describe(OptionList& list);
};

/// Up to `count` fragments, each chained both ways from a random boundary pixel. There are fewer if
/// the picture has few long boundaries.
std::vector<Fragment> chain_fragments(const Edges& edges, int count, const ChainOptions& options, Seed seed);

/// A member of the set T of Eq. 5, but for its translation: mirror, then turn, then scale.
struct Transformation {
  float scale = 1;
  float degrees = 0;
  bool mirrored = false;

  /// At most `count` evenly spaced points of the fragment, transformed.
  std::vector<Edgel> apply(const Fragment& fragment, int count) const;
  void serialize(auto& archive) { archive(scale, degrees, mirrored); }
};

}  // namespace roomlab::shapes
