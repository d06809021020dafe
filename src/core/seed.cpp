#include "roomlab/core/seed.hpp"

#include <xxhash.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace roomlab {

Seed Seed::derive(std::string_view purpose, std::uint64_t item) const {
  const std::uint64_t branch = XXH3_64bits_withSeed(purpose.data(), purpose.size(), value);
  return {XXH3_64bits_withSeed(&item, sizeof item, branch)};
}

double Random::normal(double mean, double deviation) {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
}

std::size_t Random::weighted(std::span<const double> weights) {
  double remaining = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t i = 0;
  while (i + 1 < weights.size() && (remaining -= weights[i]) >= 0) ++i;
  return i;
}

}  // namespace roomlab
