#pragma once

#include "roomlab/simulate/simulate.hpp"
#include "simulate/raster.hpp"

namespace roomlab::simulate {

/// The items in view that have one of these names, or any name if none are given.
std::vector<Sighting> find_sightings(const World& world, const Viewpoint& view, const Raster& raster,
                                     std::span<const std::string> names = {});

/// Whether enough of it shows to train on, and to count as a miss.
bool is_clear(const Sighting& sighting);

Truth find_truth(const World& world, const Viewpoint& view);

}  // namespace roomlab::simulate
