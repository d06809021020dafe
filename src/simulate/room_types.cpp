#include <fmt/ranges.h>

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "simulate/furnish.hpp"

namespace roomlab::simulate {
namespace {

struct RoomKind {
  Building building;
  RoomType type;
  std::string scene;
  cv::Vec2d widths;
  cv::Vec2d depths;
  void (*furnish)(Room&);
};

const std::vector<RoomKind>& room_kinds() {
  using enum Building;
  static const std::vector<RoomKind> kKinds{
      {office, RoomType::office, "office", {3.3, 4.8}, {4, 5.8}, furnish_office},
      {office, RoomType::hall, "hall", {2, 4.6}, {8, 15}, furnish_hall},
      {office, RoomType::conference_room, "conference room", {4.2, 6.2}, {5.4, 8}, furnish_conference_room},
      {office, RoomType::bathroom, "bathroom", {3.1, 4.4}, {3.8, 5.4}, furnish_washroom},
      {home, RoomType::living_room, "living room", {3.8, 5.6}, {4.2, 6.2}, furnish_living_room},
      {home, RoomType::dining_room, "dining room", {3.5, 4.8}, {4, 5.6}, furnish_dining_room},
      {home, RoomType::bedroom, "bedroom", {3.2, 4.6}, {3.6, 5}, furnish_bedroom},
      {home, RoomType::kitchen, "kitchen", {3, 4.4}, {3.4, 5}, furnish_kitchen},
      {home, RoomType::bathroom, "bathroom", {2.2, 3.1}, {2.8, 3.8}, furnish_bathroom}};
  return kKinds;
}

const RoomKind& kind_of(Building building, RoomType type) {
  return *std::ranges::find_if(
      room_kinds(), [&](const RoomKind& kind) { return kind.building == building && kind.type == type; });
}

}  // namespace

RoomType room_type(Building building, const std::string& scene) {
  // The two papers have different names for one kind of room.
  const std::string key = label_key(scene) == "meetingroom" ? "conferenceroom" : label_key(scene);
  for (const RoomKind& kind : room_kinds()) {
    if (kind.building == building && label_key(kind.scene) == key) return kind.type;
  }
  throw InputError("the simulated {} building has no scene '{}', only {}",
                   building == Building::office ? "office" : "home", scene,
                   fmt::join(scenes_of(building), ", "));
}

RoomShell draw_shell(Building building, RoomType type, int work_places, Seed seed) {
  const RoomKind& kind = kind_of(building, type);
  Random random(seed.derive("shell"));
  RoomShell shell{.building = building,
                  .type = type,
                  .work_places = random.integer(1, 2),
                  .width = random.uniform(kind.widths[0], kind.widths[1]),
                  .depth = random.uniform(kind.depths[0], kind.depths[1]),
                  .height = random.uniform(2.55, 3.05)};
  if (work_places > 0) shell.work_places = work_places;
  shell.doorways.push_back(
      {.centre = random.uniform(0.65, shell.width - 0.65), .width = random.uniform(0.8, 0.98)});
  return shell;
}

Room add_room(World& world, const RoomShell& shell, Style style, Seed seed, const cv::Point2d& corner,
              double turn) {
  Room room(world, corner, turn, shell, Decor(style, seed.derive("decor")));
  kind_of(shell.building, shell.type).furnish(room);
  room.enclose();
  return room;
}

}  // namespace roomlab::simulate
