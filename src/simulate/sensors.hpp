#pragma once

#include "roomlab/core/frame.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/simulate/options.hpp"
#include "simulate/raster.hpp"

namespace roomlab::simulate {

/// The sensor's camera and picture size, at this pose.
Viewpoint viewpoint_of(const SensorOptions& sensor, const Pose& pose);

Floor floor_under(const Pose& pose);

/// What the sensor gives, with its noise and its faults.
Frame capture(const World& world, const Viewpoint& view, const SensorOptions& sensor, Seed seed);

}  // namespace roomlab::simulate
