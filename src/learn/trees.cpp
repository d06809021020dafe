#include "roomlab/learn/trees.hpp"

#include <algorithm>
#include <cmath>

#include "roomlab/core/soundness.hpp"

namespace roomlab::learn {

void Ensemble::check(std::size_t features) const {
  const auto reads_beyond = [&](const Tree& tree) { return std::ranges::max(tree.features) >= features; };
  expect_sound(depth >= 1 && depth <= Tree::kMaxDepth && stage_size >= 1 && trees.size() % stage_size == 0 &&
                   (floors.empty() || floors.size() == stages()) &&
                   std::ranges::none_of(trees, reads_beyond) && std::abs(bias) < 1e6 && unit > 1e-7 &&
                   unit < 1e3,
               "decision trees");
}

Ensemble mean_ensemble(std::span<const Ensemble> members) {
  const Ensemble& first = members.front();
  const auto count = static_cast<float>(members.size());
  Ensemble mean{.depth = first.depth, .unit = first.unit / count, .stage_size = first.stage_size};
  for (const Ensemble& member : members) mean.bias += member.bias / count;
  for (std::size_t k = 0; k < first.stages(); ++k) {
    for (const Ensemble& member : members) std::ranges::copy(member.stage(k), std::back_inserter(mean.trees));
  }
  return mean;
}

std::vector<float> predict(const Ensemble& ensemble, const Columns& table) {
  std::vector<Sum> sums(whole_blocks(table.rows));
  add_trees(ensemble.trees, ensemble.depth, table, sums);
  std::vector<float> outputs(table.rows);
  for (std::size_t i = 0; i < table.rows; ++i) outputs[i] = ensemble.output(sums[i]);
  return outputs;
}

void fit_cascade(Ensemble& ensemble, const Columns& table, std::vector<Sum> sums, double survival) {
  ensemble.floors.clear();
  if (table.rows == 0) return;
  sums.resize(whole_blocks(table.rows));
  const double power = std::log(survival) / std::log(1.0 + static_cast<double>(ensemble.stages()));
  std::vector<Sum> ranked(table.rows);
  for (std::size_t k = 0; k < ensemble.stages(); ++k) {
    add_trees(ensemble.stage(k), ensemble.depth, table, sums);
    std::copy_n(sums.begin(), table.rows, ranked.begin());
    const double share = std::pow(2.0 + static_cast<double>(k), power);
    const auto last_kept = ranked.begin() + std::lround(share * static_cast<double>(table.rows - 1));
    std::ranges::nth_element(ranked, last_kept, std::greater{});
    ensemble.floors.push_back(std::max<Sum>(*last_kept, kRejected + 1));
  }
}

}  // namespace roomlab::learn
