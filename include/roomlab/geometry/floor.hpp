#pragma once

#include "roomlab/core/camera.hpp"
#include "roomlab/core/frame.hpp"

namespace roomlab::geometry {

/// The height of a camera held in the hand or on a robot's head, in metres.
inline constexpr float kUsualCameraHeight = 1.35F;

/// The frame's own floor if it has one, and otherwise an estimate from its depth.
///
/// Up is the direction that most surfaces are parallel or perpendicular to. The camera must be
/// roughly upright, and look between 60 degrees down and 30 degrees up. The floor is a level surface
/// with little beneath it. If all seem to be furniture, the camera is taken to be at its usual height,
/// or as much higher as what it sees demands. Without any depth it is taken to be level too.
Floor estimate_floor(const Frame& frame);

}  // namespace roomlab::geometry
