#pragma once

// Two ways to take the sums of Eq. 14. Each returns a weight for each scene, not yet normalised.

#include <span>
#include <vector>

#include "roomlab/scene/inference.hpp"

namespace roomlab::scene {

/// p(o | scene) for every configuration o, whose index has bit s set if object s is present.
std::vector<double> enumerate_prior(const ObjectPrior& prior);

/// `configurations` holds `enumerate_prior` of each scene.
std::vector<double> exact_sum(std::span<const std::vector<double>> configurations, const ErrorTable& errors,
                              std::span<const Window> windows, const ObjectSet& searched);

std::vector<double> sampled_sum(const Model& model, std::span<const Window> windows,
                                const ObjectSet& searched, Seed seed);

}  // namespace roomlab::scene
