#pragma once

#include <cstdint>
#include <vector>

#include "roomlab/shapes/chamfer.hpp"

namespace roomlab::shapes {

/// What a boundary pixel costs at a place near it.
struct NearbyCost {
  int dx;
  int dy;
  int plane;
  std::uint8_t cost;
};

/// For a boundary pixel in each plane, all the places where it costs less than the ceiling. The least
/// of these over all boundary pixels is the exact truncated distance transform, and on sparse
/// boundaries this is the quickest way to it.
std::vector<std::vector<NearbyCost>> nearby_costs(const ChamferOptions& options);

}  // namespace roomlab::shapes
