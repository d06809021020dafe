#include <algorithm>

#include "scene/sums.hpp"

namespace roomlab::scene {
namespace {

/// For every set A, the product of (1 - chances[s]) over the objects s in A.
std::vector<double> none_of_each_set(std::span<const double> chances) {
  std::vector<double> products(std::size_t{1} << chances.size(), 1);
  for (std::size_t s = 0; s < chances.size(); ++s) {
    const std::size_t bit = std::size_t{1} << s;
    for (std::size_t set = 0; set < bit; ++set) products[bit | set] = products[set] * (1 - chances[s]);
  }
  return products;
}

/// G(A), the chance that every object of A is absent. Given the outputs, that is a product over
/// windows (Eq. 4); windows are independent (Eq. 7), so the sum over outputs moves inside it.
std::vector<double> all_absent(const ErrorTable& errors, std::span<const Window> windows) {
  std::vector<double> absent = none_of_each_set(errors.missed);
  for (const Window& window : windows) {
    std::vector<double> factor(absent.size(), 1);
    for (const auto& [output, probability] : window.outputs) {
      const std::vector<double> given_output = none_of_each_set(errors.shows[output]);
      for (std::size_t set = 0; set < factor.size(); ++set)
        factor[set] -= probability * (1 - given_output[set]);
    }
    for (std::size_t set = 0; set < factor.size(); ++set) absent[set] *= factor[set];
  }
  return absent;
}

/// Calls visit(value without s, value with s) for every pair of sets that differ in object s alone.
void for_pairs(std::vector<double>& values, std::size_t s, const auto& visit) {
  const std::size_t bit = std::size_t{1} << s;
  for (std::size_t block = 0; block < values.size(); block += 2 * bit) {
    for (std::size_t set = block; set < block + bit; ++set) visit(values[set], values[set + bit]);
  }
}

/// p(o | frame) for every o. The Moebius transform turns "at least A is absent" into "exactly A is
/// absent", and reversing the order takes each set's complement.
std::vector<double> configuration_chances(const ErrorTable& errors, std::span<const Window> windows) {
  std::vector<double> chances = all_absent(errors, windows);
  for (std::size_t s = 0; s < errors.missed.size(); ++s) {
    for_pairs(chances, s, [](double& without, double with) { without -= with; });
  }
  std::ranges::reverse(chances);
  return chances;
}

}  // namespace

std::vector<double> enumerate_prior(const ObjectPrior& prior) {
  std::vector<double> chances(std::size_t{1} << prior.tree.size(), prior.tree_share);
  for (std::size_t set = 0; set < chances.size(); ++set) {
    const auto has = [set](int object) { return object >= 0 && (set >> object & 1) != 0; };
    for (const ObjectPrior::Node& node : prior.tree) {
      const double chance = node.chance[has(node.parent) ? 1 : 0];
      chances[set] *= has(node.object) ? chance : 1 - chance;
    }
  }
  for (const ObjectPrior::Entry& entry : prior.table) chances[entry.objects.to_ulong()] += entry.probability;
  return chances;
}

std::vector<double> exact_sum(std::span<const std::vector<double>> configurations, const ErrorTable& errors,
                              std::span<const Window> windows, const ObjectSet& searched) {
  // Eq. 20 conditions on the searched objects alone, so the others are summed out of the priors.
  std::vector<std::vector<double>> priors(configurations.begin(), configurations.end());
  for (std::size_t s = 0; s < errors.missed.size(); ++s) {
    if (searched[s]) continue;
    for (std::vector<double>& prior : priors) {
      for_pairs(prior, s, [](double& without, double& with) { without = with = without + with; });
    }
  }

  const std::vector<double> chances = configuration_chances(errors, windows);
  std::vector<double> weights(priors.size());
  for (std::size_t set = 0; set < chances.size(); ++set) {
    double any_scene = 0;
    for (const std::vector<double>& prior : priors) any_scene += prior[set];
    const double share = std::max(chances[set], 0.0) / any_scene;  // Rounding can leave it just below 0.
    for (std::size_t scene = 0; scene < priors.size(); ++scene) weights[scene] += priors[scene][set] * share;
  }
  return weights;
}

}  // namespace roomlab::scene
