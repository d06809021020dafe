#pragma once

#include <cstdint>
#include <vector>

#include "roomlab/engine/summary.hpp"

namespace roomlab::engine {

Measure measure_of(const std::vector<double>& values);

struct SeedFindings {
  std::int64_t seed;
  const Findings* findings;
};

/// One stage's findings under several seeds, as one. Tables of the same shape are averaged, per-item
/// tables are stacked under a column of seeds, and the rest is the first seed's, which it says.
Findings merge_over_seeds(const std::vector<SeedFindings>& runs);

}  // namespace roomlab::engine
