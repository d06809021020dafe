#include "simulate/room.hpp"

#include <algorithm>

#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

constexpr int kPlacementTries = 120;

/// Items belong to the room that was lit last, so this comes before any is made.
Builder start_room(World& world, Decor& decor) {
  world.lighting.push_back(decor.lighting());
  return Builder(world);
}

}  // namespace

Room::Room(World& world, const cv::Point2d& corner, double turn, RoomShell shell, Decor decor)
    : shell_(std::move(shell)),
      decor_(std::move(decor)),
      origin_(start_room(world, decor_).at(corner.x, corner.y).turned(turn)) {
  // Larger rooms have lights that reach farther, or they would be known by their darkness.
  world.lighting.back().falloff =
      static_cast<float>(2.2 / (shell_.width * shell_.width + shell_.depth * shell_.depth));
  for (Light& light : world.lighting.back().lights) {
    const Point position{shell_.width * decor_.between(0.15, 0.85), shell_.depth * decor_.between(0.1, 0.9),
                         decor_.between(1.5, 2.2)};
    light = {origin_.in_world(position), static_cast<float>(decor_.between(0.25, 0.65))};
  }
  const Material frame = decor_.board();
  for (const Doorway& doorway : shell_.doorways) {
    const Builder place = along(doorway.wall).at(doorway.centre, 0);
    if (doorway.open) {
      door_frame(place.item(), doorway.width, frame);
    } else {
      door(place, decor_.fork(), doorway.width);
    }
    footprints_.push_back(
        {strip(doorway.wall, doorway.centre, doorway.width + 0.2, 1.1), 0, kDoorHeight + 0.1, false});
  }
  for (const cv::Rect2d& lane : shell_.lanes) footprints_.push_back({lane, 0, kDoorHeight, false});
}

Builder Room::along(Wall wall) const {
  const int quarter = static_cast<int>(wall);
  return origin_.at(quarter % 3 == 0 ? 0 : shell_.width, quarter < 2 ? 0 : shell_.depth).turned(90 * quarter);
}

cv::Rect2d Room::strip(Wall wall, double centre, double width, double depth) const {
  const double start = centre - width / 2, rest = length_of(wall) - start - width;
  const std::array<cv::Rect2d, 4> by_wall{{{start, 0, width, depth},
                                           {shell_.width - depth, start, depth, width},
                                           {rest, shell_.depth - depth, width, depth},
                                           {0, rest, depth, width}}};
  return by_wall[static_cast<int>(wall)];
}

bool Room::fits(const Footprint& footprint) const {
  return std::ranges::none_of(footprints_, [&footprint](const Footprint& other) {
    return (footprint.solid || other.solid) && footprint.bottom < other.top && other.bottom < footprint.top &&
           !(footprint.area & other.area).empty();
  });
}

std::optional<Builder> Room::against_wall(const Want& want) {
  const double top = want.bottom + want.size.z;
  for (int attempt = 0; attempt < kPlacementTries && top <= shell_.height; ++attempt) {
    const Wall wall = want.wall.value_or(static_cast<Wall>(decor_.count(0, 3)));
    const double slack = length_of(wall) - want.size.x - 0.04;
    const double across = shell_.width + shell_.depth - length_of(wall);
    if (slack < 0 || want.size.y + want.clearance > across) continue;
    // Draws beyond either end push the piece into the corner, as people do.
    const double centre = want.size.x / 2 + 0.02 + slack * std::clamp(decor_.between(-0.1, 1.1), 0.0, 1.0);
    const Footprint body{strip(wall, centre, want.size.x, want.size.y), want.bottom, top};
    const Footprint front{strip(wall, centre, want.size.x, want.size.y + want.clearance), want.bottom, top,
                          false};
    if (!fits(body) || !fits(front)) continue;
    footprints_.insert(footprints_.end(), {front, body});
    return along(wall).at(centre, 0, want.bottom);
  }
  return std::nullopt;
}

std::optional<Builder> Room::in_the_open(const Point& size, double margin) {
  for (int attempt = 0; attempt < kPlacementTries; ++attempt) {
    const int quarter = decor_.count(0, 3);
    const cv::Size2d extent = quarter % 2 == 0 ? cv::Size2d(size.x, size.y) : cv::Size2d(size.y, size.x);
    const double right = shell_.width - margin - extent.width, back = shell_.depth - margin - extent.height;
    if (right < margin || back < margin) continue;
    const Footprint body{
        {decor_.between(margin, right), decor_.between(margin, back), extent.width, extent.height},
        0,
        size.z};
    if (!fits(body)) continue;
    footprints_.push_back(body);
    return origin_.at(body.area.x + extent.width / 2, body.area.y + extent.height / 2).turned(90 * quarter);
  }
  return std::nullopt;
}

bool Room::is_free(const cv::Point2d& point, double radius) const {
  const cv::Rect2d body(point.x - radius, point.y - radius, 2 * radius, 2 * radius);
  const bool inside =
      body.x >= 0 && body.y >= 0 && body.br().x <= shell_.width && body.br().y <= shell_.depth;
  return inside && fits({body, 0, kDoorHeight, false});
}

void Room::enclose() {
  // Floors meet in the middle of a doorway, under the wall.
  const cv::Rect2d ground(-kWallThickness / 2, -kWallThickness / 2, shell_.width + kWallThickness,
                          shell_.depth + kWallThickness);
  origin_.item().sheet(ground, floor_holes_, decor_.floor());
  const Builder overhead = origin_.item().at(0, shell_.depth, shell_.height).tilted(180);
  overhead.sheet(ground, {}, decor_.ceiling());
  if (decor_.chance(0.5)) {
    const int lights = cvRound(shell_.depth / 2.2);
    for (int i = 0; i < lights; ++i) {
      const cv::Rect2d fitting(shell_.width / 2 - 0.5, shell_.depth * (i + 0.5) / lights - 0.15, 1, 0.3);
      overhead.at(0, 0, 0.004).sheet(fitting, {}, glowing(grey(1), 1));
    }
  }

  const Material paint = decor_.wall(), skirting = decor_.board();
  const double skirting_height = decor_.chance(0.25) ? decor_.between(0.8, 1.2) : 0.09;
  for (const Wall wall : {Wall::front, Wall::right, Wall::back, Wall::left}) {
    // Stood on edge, a sheet's x runs clockwise along the wall and its y upwards.
    const double length = length_of(wall);
    const Builder upright = along(wall).item().at(length, 0).turned(180).tilted(90);
    std::vector<cv::Rect2d> holes;
    for (const Doorway& doorway : shell_.doorways) {
      if (doorway.wall != wall || !doorway.open) continue;
      holes.emplace_back(length - doorway.centre - doorway.width / 2, 0, doorway.width, kDoorHeight);
    }
    upright.sheet({0, 0, length, skirting_height}, holes, skirting);
    upright.sheet({0, skirting_height, length, shell_.height - skirting_height}, holes,
                  decor_.chance(0.25) ? decor_.wall() : paint);
  }
}

}  // namespace roomlab::simulate
