#pragma once

#include <string>

#include "simulate/room.hpp"

namespace roomlab::simulate {

struct PlannedRoom {
  std::string name;
  int scene = 0;    ///< Index into the building's scenes.
  cv::Rect2d area;  ///< In the world.
};

/// Somewhere to go and look around.
struct Stop {
  Point turn_off;  ///< Where the way to it leaves the main lane.
  Point position;
  double heading = 0;  ///< The middle of what there is to see.
};

/// A row of hubs along +y, joined by a straight lane, with rooms opening off them. In an office
/// building the hub is one hall; in a home the hubs are living and dining rooms in one open space.
struct FloorPlan {
  World world;
  std::vector<PlannedRoom> rooms;
  Point start;
  std::vector<Stop> stops;  ///< In order along the lane.
};

FloorPlan draw_floor_plan(Building building, int side_rooms, Seed seed);

}  // namespace roomlab::simulate
