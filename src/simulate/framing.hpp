#pragma once

// Where people stand in a room, and where they point a camera.

#include "roomlab/core/camera.hpp"
#include "simulate/room.hpp"

namespace roomlab::simulate {

/// Degrees anticlockwise from +x.
double heading_of(const Point& direction);

/// A casual view: of any piece of furniture, or of nothing in particular.
Pose casual_pose(const Room& room, Random& random);

/// A photographer's view of the whole room, from its edge.
Pose overview_pose(const Room& room, Random& random);

/// A photographer's view of one item, from about `distance` metres if the room allows.
Pose portrait_pose(const Room& room, const Item& subject, double distance, Random& random);

}  // namespace roomlab::simulate
