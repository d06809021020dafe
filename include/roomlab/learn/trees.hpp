#pragma once

// Sums of small decision trees over byte features, in integer arithmetic.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "roomlab/learn/byte_table.hpp"

namespace roomlab::learn {

/// A complete binary tree. Node i sends a row to node 2i + 2 if its feature exceeds the threshold,
/// and otherwise to 2i + 1. A shallower tree uses the start of each array.
struct Tree {
  static constexpr int kMaxDepth = 4;
  static constexpr int kMaxLeaves = 1 << kMaxDepth;

  std::array<std::uint16_t, kMaxLeaves - 1> features{};
  std::array<std::uint8_t, kMaxLeaves - 1> thresholds{};
  std::array<std::int8_t, kMaxLeaves> leaves{};

  void serialize(auto& archive) { archive(features, thresholds, leaves); }
};

/// A running total of leaves. Additions saturate.
using Sum = std::int16_t;
inline constexpr Sum kRejected = std::numeric_limits<Sum>::min();

/// Its output is `bias + unit * (sum of leaves)`.
struct Ensemble {
  std::vector<Tree> trees{};
  int depth = 1;
  float bias = 0;
  float unit = 1;
  /// Trees come in stages of this many, such as the trees of one forest.
  int stage_size = 1;
  /// A soft cascade (Bourdev and Brandt): a row whose sum is below floors[k] after stage k goes no
  /// further. Empty if every row meets every tree.
  std::vector<Sum> floors{};

  std::size_t stages() const { return trees.size() / stage_size; }
  std::span<const Tree> stage(std::size_t k) const {
    return std::span(trees).subspan(k * stage_size, stage_size);
  }
  float output(Sum sum) const { return bias + unit * sum; }

  /// Throws InputError unless it is well formed and reads only this many features.
  void check(std::size_t features) const;
  void serialize(auto& archive) { archive(trees, depth, bias, unit, stage_size, floors); }
};

/// The ensemble whose output is the mean of theirs. They have the same form, and their stages take turns.
Ensemble mean_ensemble(std::span<const Ensemble> members);

/// Adds the trees' leaves to `sums`, which holds whole blocks of rows.
void add_trees(std::span<const Tree> trees, int depth, const Columns& table, std::span<Sum> sums);

/// The output for each row, without the cascade.
std::vector<float> predict(const Ensemble& ensemble, const Columns& table);

struct Survivors {
  std::vector<int> rows{};
  std::int64_t trees_run = 0;  ///< A tree counts once for each block of rows that it is run on.
};

/// Runs the cascade. `sums` holds whole blocks of rows, and comes with each row's head start, or
/// kRejected for a row to skip. The survivors' final sums are left in it.
Survivors run_cascade(const Ensemble& ensemble, const Columns& table, std::span<Sum> sums);

/// Sets the floors so that the share of rows that survive falls, as a power of the number of stages run,
/// to at most `survival`. Given typical rows, with their head starts in `sums`, that fixes what the
/// cascade costs. Positives would be a poor guide, as there are few and training has inflated their sums.
void fit_cascade(Ensemble& ensemble, const Columns& table, std::vector<Sum> sums, double survival);

}  // namespace roomlab::learn
