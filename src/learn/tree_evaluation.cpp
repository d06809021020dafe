// Trees are evaluated without branches or gathers: every node is tested on a vector of rows, and the
// results select among the leaves.

#include <algorithm>
#include <numeric>

#include "roomlab/learn/trees.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/tree_evaluation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, kRowBlock>;
using Sums = hn::CappedTag<Sum, kRowBlock>;

template <int kDepth, int kNode = 0>
HWY_INLINE hn::Vec<Bytes> leaves_of(const Tree& tree, const std::uint8_t* const* columns, std::size_t row) {
  constexpr int kFirstLeaf = (1 << kDepth) - 1;
  if constexpr (kNode >= kFirstLeaf) {
    return hn::Set(Bytes{}, static_cast<std::uint8_t>(tree.leaves[kNode - kFirstLeaf]));
  } else {
    const auto values = hn::LoadU(Bytes{}, columns[tree.features[kNode]] + row);
    return hn::IfThenElse(hn::Gt(values, hn::Set(Bytes{}, tree.thresholds[kNode])),
                          leaves_of<kDepth, 2 * kNode + 2>(tree, columns, row),
                          leaves_of<kDepth, 2 * kNode + 1>(tree, columns, row));
  }
}

/// Adds the trees to the blocks that start at these rows.
template <int kDepth>
void add_to_blocks(std::span<const Tree> trees, const std::uint8_t* const* HWY_RESTRICT columns,
                   std::span<const std::size_t> blocks, Sum* HWY_RESTRICT sums) {
  const hn::Rebind<std::int8_t, Sums> narrow;
  const hn::RebindToSigned<Bytes> signed_bytes;
  for (const Tree& tree : trees) {
    for (const std::size_t block : blocks) {
      HWY_ALIGN std::array<std::int8_t, kRowBlock> leaves;
      for (std::size_t i = 0; i < kRowBlock; i += hn::Lanes(Bytes{})) {
        const auto found = leaves_of<kDepth>(tree, columns, block + i);
        hn::Store(hn::BitCast(signed_bytes, found), signed_bytes, &leaves[i]);
      }
      for (std::size_t i = 0; i < kRowBlock; i += hn::Lanes(Sums{})) {
        const auto wide = hn::PromoteTo(Sums{}, hn::Load(narrow, &leaves[i]));
        hn::StoreU(hn::SaturatedAdd(hn::LoadU(Sums{}, sums + block + i), wide), Sums{}, sums + block + i);
      }
    }
  }
}

void add_at_depth(std::span<const Tree> trees, int depth, const Columns& table,
                  std::span<const std::size_t> blocks, Sum* sums) {
  constexpr std::array kByDepth{add_to_blocks<1>, add_to_blocks<2>, add_to_blocks<3>, add_to_blocks<4>};
  kByDepth[depth - 1](trees, table.starts.data(), blocks, sums);
}

/// Rejects a block's rows that are below the floor or were rejected before, and says if any is left.
bool sift_block(Sum floor, Sum* HWY_RESTRICT sums, Sum* HWY_RESTRICT before) {
  const auto rejected = hn::Set(Sums{}, kRejected);
  auto best = rejected;
  for (std::size_t i = 0; i < kRowBlock; i += hn::Lanes(Sums{})) {
    const auto sum = hn::LoadU(Sums{}, sums + i);
    const auto out =
        hn::Or(hn::Lt(sum, hn::Set(Sums{}, floor)), hn::Eq(hn::LoadU(Sums{}, before + i), rejected));
    const auto kept = hn::IfThenElse(out, rejected, sum);
    hn::StoreU(kept, Sums{}, sums + i);
    hn::StoreU(kept, Sums{}, before + i);
    best = hn::Max(best, kept);
  }
  return !hn::AllTrue(Sums{}, hn::Eq(best, rejected));
}

Survivors cascade_kernel(const Ensemble& ensemble, const Columns& table, std::span<Sum> sums,
                         std::vector<std::size_t> blocks) {
  std::vector<Sum> before(sums.begin(), sums.end());
  const auto sift = [&](Sum floor) {
    std::size_t kept = 0;
    for (const std::size_t block : blocks) {
      blocks[kept] = block;
      kept += sift_block(floor, &sums[block], &before[block]) ? 1 : 0;
    }
    blocks.resize(kept);
  };
  Survivors survivors;
  sift(kRejected);
  for (std::size_t k = 0; k < ensemble.stages() && !blocks.empty(); ++k) {
    add_at_depth(ensemble.stage(k), ensemble.depth, table, blocks, sums.data());
    survivors.trees_run += static_cast<std::int64_t>(blocks.size()) * ensemble.stage_size;
    sift(ensemble.floors.empty() ? kRejected : ensemble.floors[k]);
  }
  for (const std::size_t block : blocks) {
    for (std::size_t row = block; row < std::min(table.rows, block + kRowBlock); ++row) {
      if (sums[row] != kRejected) survivors.rows.push_back(static_cast<int>(row));
    }
  }
  return survivors;
}

}  // namespace roomlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::learn {
namespace {

HWY_EXPORT(add_at_depth);
HWY_EXPORT(cascade_kernel);

std::vector<std::size_t> all_blocks(const Columns& table) {
  std::vector<std::size_t> blocks(whole_blocks(table.rows) / kRowBlock);
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i] = i * kRowBlock;
  return blocks;
}

}  // namespace

void add_trees(std::span<const Tree> trees, int depth, const Columns& table, std::span<Sum> sums) {
  HWY_DYNAMIC_DISPATCH(add_at_depth)(trees, depth, table, all_blocks(table), sums.data());
}

Survivors run_cascade(const Ensemble& ensemble, const Columns& table, std::span<Sum> sums) {
  return HWY_DYNAMIC_DISPATCH(cascade_kernel)(ensemble, table, sums, all_blocks(table));
}

}  // namespace roomlab::learn
#endif
