#include "roomlab/scene/priors.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::scene {
namespace {

/// A factor for each state of an object: absent, then present.
using Factors = std::array<double, 2>;

/// The log of the tree's mean of the product of every object's factor, by passing messages from the
/// leaves to the roots. Messages are rescaled on the way, so that many objects cannot underflow.
double log_tree_mean(std::span<const ObjectPrior::Node> tree, std::vector<Factors> below) {
  double log_scale = 0;
  for (std::size_t i = tree.size(); i-- > 0;) {
    const ObjectPrior::Node& node = tree[i];
    const auto given = [&](int parent_state) {
      return std::lerp(below[node.object][0], below[node.object][1], node.chance[parent_state]);
    };
    const double scale = given(0);
    log_scale += std::log(scale);
    if (node.parent >= 0) below[node.parent][1] *= given(1) / scale;
  }
  return log_scale;
}

double log_sum(double log_a, double log_b) {
  return std::max(log_a, log_b) + std::log1p(std::exp(-std::abs(log_a - log_b)));
}

}  // namespace

double ObjectPrior::probability(const ObjectSet& present, const ObjectSet& known) const {
  std::vector<Factors> allowed(tree.size(), {1, 1});
  for (std::size_t s = 0; s < tree.size(); ++s) {
    if (known[s]) allowed[s][present[s] ? 0 : 1] = 0;
  }
  double total = tree_share * std::exp(log_tree_mean(tree, std::move(allowed)));
  for (const Entry& entry : table) {
    if ((entry.objects & known) == present) total += entry.probability;
  }
  return total;
}

double ObjectPrior::marginal(int object) const {
  const ObjectSet only = ObjectSet{}.set(object);
  return probability(only, only);
}

double ObjectPrior::log_mean_product(std::span<const double> ratios) const {
  std::vector<Factors> factors(ratios.size());
  std::ranges::transform(ratios, factors.begin(), [](double ratio) { return Factors{1, ratio}; });
  const double from_tree = std::log(tree_share) + log_tree_mean(tree, std::move(factors));

  double from_table = 0;
  for (const Entry& entry : table) {
    double term = entry.probability;
    for (std::size_t s = 0; s < ratios.size(); ++s) term *= entry.objects[s] ? ratios[s] : 1;
    from_table += term;
  }
  return log_sum(from_tree, std::log(from_table));
}

ObjectSet ObjectPrior::sample(Random& random) const {
  double left = random.uniform();
  for (const Entry& entry : table) {
    left -= entry.probability;
    if (left < 0) return entry.objects;
  }
  ObjectSet objects;
  for (const Node& node : tree) {
    objects[node.object] = random.chance(node.chance[node.parent >= 0 && objects[node.parent] ? 1 : 0]);
  }
  return objects;
}

}  // namespace roomlab::scene
