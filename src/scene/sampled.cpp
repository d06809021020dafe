#include <unordered_map>

#include "scene/sums.hpp"

namespace roomlab::scene {
namespace {

/// Draws an output for every window, and returns each object's chance of absence given them (Eq. 4).
std::vector<double> draw_absences(const ErrorTable& errors, std::span<const Window> windows, Random& random) {
  std::vector<double> absent(errors.missed.size());
  for (std::size_t s = 0; s < absent.size(); ++s) absent[s] = 1 - errors.missed[s];
  for (const Window& window : windows) {
    double left = random.uniform();
    for (const auto& [output, probability] : window.outputs) {
      left -= probability;
      if (left >= 0) continue;
      for (std::size_t s = 0; s < absent.size(); ++s) absent[s] *= 1 - errors.shows[output][s];
      break;
    }
  }
  return absent;
}

/// The inner sum, Eq. 19.
double mean_chance(std::span<const std::vector<double>> draws, const ObjectSet& present,
                   const ObjectSet& searched) {
  double total = 0;
  for (const std::vector<double>& absent : draws) {
    double chance = 1;
    for (std::size_t s = 0; s < absent.size(); ++s) {
      if (searched[s]) chance *= present[s] ? 1 - absent[s] : absent[s];
    }
    total += chance;
  }
  return total / static_cast<double>(draws.size());
}

}  // namespace

std::vector<double> sampled_sum(const Model& model, std::span<const Window> windows,
                                const ObjectSet& searched, Seed seed) {
  // The windows' outputs do not depend on o, so one set of inner draws serves every outer one.
  Random random(seed);
  std::vector<std::vector<double>> draws(model.options.inner_samples);
  for (std::vector<double>& draw : draws) draw = draw_absences(model.reliability.errors, windows, random);

  // F(o) of Eq. 18. Common configurations are drawn many times, and evaluated once.
  std::unordered_map<ObjectSet, double> evaluated;
  const auto evaluate = [&](const ObjectSet& present) {
    const auto [entry, is_new] = evaluated.try_emplace(present);
    if (is_new) {
      double any_scene = 0;
      for (const ObjectPrior& prior : model.priors.given_scene)
        any_scene += prior.probability(present, searched);
      entry->second = mean_chance(draws, present, searched) / any_scene;
    }
    return entry->second;
  };

  // The outer sum, Eq. 17.
  std::vector<double> weights;
  for (const ObjectPrior& prior : model.priors.given_scene) {
    double total = 0;
    for (int i = 0; i < model.options.outer_samples; ++i) total += evaluate(prior.sample(random) & searched);
    weights.push_back(total / model.options.outer_samples);
  }
  return weights;
}

}  // namespace roomlab::scene
