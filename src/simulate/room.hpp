#pragma once

#include <optional>
#include <string>
#include <vector>

#include "roomlab/simulate/options.hpp"
#include "simulate/builder.hpp"
#include "simulate/decor.hpp"

namespace roomlab::simulate {

enum class RoomType { office, hall, conference_room, bathroom, living_room, dining_room, bedroom, kitchen };

/// Throws InputError if the building has no such scene.
RoomType room_type(Building building, const std::string& scene);

/// A room spans [0, width] x [0, depth]. Its walls are in anticlockwise order, from the one at y = 0.
enum class Wall { front, right, back, left };

inline constexpr double kWallThickness = 0.12;

struct Doorway {
  Wall wall = Wall::front;
  double centre = 0;  ///< Metres along the wall, anticlockwise.
  double width = 0.9;
  bool open = false;  ///< A hole that leads to another room, rather than a closed door.
};

/// An empty room.
struct RoomShell {
  Building building = Building::office;
  RoomType type = RoomType::office;
  int work_places = 1;  ///< Of an office.
  double width = 0;
  double depth = 0;
  double height = 0;
  std::vector<Doorway> doorways{};  ///< The first is in the front wall.
  std::vector<cv::Rect2d> lanes{};  ///< Floor that must stay free.
};

/// A room of a usual size for its type, with one closed door. Zero work places leaves them to chance.
RoomShell draw_shell(Building building, RoomType type, int work_places, Seed seed);

/// Space that something takes, or that must stay clear so that it can be used.
struct Footprint {
  cv::Rect2d area{};
  double bottom = 0;
  double top = 0;
  bool solid = true;
};

/// A room while it is furnished: it finds places at random that clash with nothing placed before.
/// Where there is none, the piece is left out, so the pieces that matter most go in first.
class Room {
 public:
  /// Lights the room, puts in its doors and reserves its lanes.
  Room(World& world, const cv::Point2d& corner, double turn, RoomShell shell, Decor decor);

  struct Want {
    Point size{};
    double bottom = 0;       ///< For things that hang.
    double clearance = 0.5;  ///< In front of it.
    std::optional<Wall> wall{};
  };
  /// The middle of the back of a free place against a wall, at the height of `bottom`.
  std::optional<Builder> against_wall(const Want& want);
  /// The centre of a free place at least `margin` from every wall, lying either way.
  std::optional<Builder> in_the_open(const Point& size, double margin);
  /// Leaves the floor out under the piece that was placed last.
  void open_floor() { floor_holes_.push_back(footprints_.back().area); }
  /// Builds the floor, the walls and the ceiling.
  void enclose();

  /// Whether a body of this radius can stand there.
  bool is_free(const cv::Point2d& point, double radius) const;
  const RoomShell& shell() const { return shell_; }
  const std::vector<Footprint>& footprints() const { return footprints_; }
  const Builder& origin() const { return origin_; }
  Decor& decor() { return decor_; }
  double length_of(Wall wall) const { return static_cast<int>(wall) % 2 == 0 ? shell_.width : shell_.depth; }

 private:
  Builder along(Wall wall) const;
  cv::Rect2d strip(Wall wall, double centre, double width, double depth) const;
  bool fits(const Footprint& footprint) const;

  RoomShell shell_;
  Decor decor_;
  Builder origin_;
  std::vector<Footprint> footprints_;
  std::vector<cv::Rect2d> floor_holes_;
};

/// Adds a furnished room to the world, turned about its corner. The result refers to the world.
Room add_room(World& world, const RoomShell& shell, Style style, Seed seed, const cv::Point2d& corner = {},
              double turn = 0);

}  // namespace roomlab::simulate
