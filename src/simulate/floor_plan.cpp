#include "simulate/floor_plan.hpp"

#include <algorithm>

#include "roomlab/core/labels.hpp"
#include "simulate/shots.hpp"

namespace roomlab::simulate {
namespace {

constexpr double kLaneWidth = 0.7;
constexpr double kRobotRadius = 0.3;

struct Draft {
  std::string scene;
  Seed seed;
  RoomShell shell;
};

Draft draft_room(Building building, const std::string& scene, Seed seed) {
  return {scene, seed, draw_shell(building, room_type(building, scene), 0, seed)};
}

/// Every other scene of the building comes once before any comes again.
std::vector<Draft> draft_side_rooms(Building building, int count, Seed seed) {
  const bool office = building == Building::office;
  const std::vector<std::string> cycle =
      office ? std::vector<std::string>{"office", "conference room", "bathroom", "office"}
             : std::vector<std::string>{"kitchen", "bedroom", "bathroom", "bedroom"};
  std::vector<Draft> drafts;
  drafts.reserve(count);
  for (int i = 0; i < count; ++i) {
    drafts.push_back(draft_room(building, cycle[i % cycle.size()], seed.derive("room", i)));
    drafts.back().shell.doorways[0].open = true;
  }
  Random(seed.derive("order")).shuffle(drafts);
  return drafts;
}

Room add_planned(FloorPlan& plan, const Draft& draft, const cv::Point2d& corner, double turn) {
  Room room = add_room(plan.world, draft.shell, Style::everyday, draft.seed, corner, turn);
  const Point opposite = room.origin().in_world({draft.shell.width, draft.shell.depth, 0});
  plan.rooms.push_back({room_name(draft.scene, static_cast<int>(plan.rooms.size()), draft.seed),
                        *find_label(scenes_of(draft.shell.building), draft.scene),
                        {corner, cv::Point2d(opposite.x, opposite.y)}});
  return room;
}

/// Adds a room beside a hub, from `near` onwards, and returns the y of its doorway.
double add_side_room(FloorPlan& plan, const Draft& draft, bool on_left, double hub_width, double near) {
  const Room room =
      on_left ? add_planned(plan, draft, {-kWallThickness, near}, 90)
              : add_planned(plan, draft, {hub_width + kWallThickness, near + draft.shell.width}, -90);
  // The robot goes straight in, until furniture stops it or it is a third of the way across.
  const double x = draft.shell.doorways[0].centre;
  double y = 0.6;
  while (y < draft.shell.depth / 3 && room.is_free({x, y + 0.1}, kRobotRadius)) y += 0.1;
  const Point inside = room.origin().in_world({x, y, 0});
  plan.stops.push_back({{plan.start.x, inside.y, 0}, inside, on_left ? 180.0 : 0.0});
  return inside.y;
}

/// Adds a hub that starts at y = `front`, with its rooms, and returns its length.
double add_hub(FloorPlan& plan, Draft hub, std::span<const Draft> rooms, double front) {
  RoomShell& shell = hub.shell;
  const bool office = shell.building == Building::office;
  std::array<double, 2> used{0.3, 0.3};  // Along the left and the right.
  std::vector<Doorway> doorways;
  for (const Draft& room : rooms) {
    const bool on_left = !office || used[0] <= used[1];
    double& along = used[on_left ? 0 : 1];
    const double y = add_side_room(plan, room, on_left, shell.width, front + along) - front;
    doorways.push_back({on_left ? Wall::left : Wall::right, y, room.shell.doorways[0].width, true});
    const double lane = plan.start.x;
    shell.lanes.emplace_back(on_left ? 0 : lane, y - kLaneWidth / 2, on_left ? lane : shell.width - lane,
                             kLaneWidth);
    along += room.shell.width + kWallThickness;
  }
  // A hall runs on past its rooms, which leaves a wall for stairs.
  shell.depth = std::max({shell.depth, used[0], used[1]}) + (office ? 3 : 0);
  for (Doorway doorway : doorways) {
    if (doorway.wall == Wall::left) doorway.centre = shell.depth - doorway.centre;
    shell.doorways.push_back(doorway);
  }
  shell.lanes.emplace_back(plan.start.x - kLaneWidth / 2, 0.1, kLaneWidth, shell.depth - 0.2);
  add_planned(plan, hub, {0, front}, 0);
  const Point lookout(plan.start.x, front + (office ? shell.depth - 4 : shell.depth / 2), 0);
  plan.stops.push_back({lookout, lookout, office ? 90.0 : 0.0});
  return shell.depth;
}

}  // namespace

FloorPlan draw_floor_plan(Building building, int side_rooms, Seed seed) {
  constexpr int kRoomsPerHomeHub = 2;
  const bool office = building == Building::office;
  const std::vector<Draft> rooms = draft_side_rooms(building, side_rooms, seed);
  const int hubs = office ? 1 : std::max(2, (side_rooms + 1) / kRoomsPerHomeHub);
  const double width = Random(seed.derive("width")).uniform(0, 0.8) + (office ? 2.6 : 4.8);

  FloorPlan plan;
  plan.start = {office ? 1.05 : 0.8, 0.6, 0};
  std::span<const Draft> left(rooms);
  double front = 0;
  for (int i = 0; i < hubs; ++i) {
    Draft hub = draft_room(building,
                           office       ? "hall"
                           : i % 2 == 0 ? "living room"
                                        : "dining room",
                           seed.derive("hub", i));
    constexpr double kArch = 2.4, kArchCentre = 0.3 + kArch / 2;
    hub.shell.width = width;
    hub.shell.doorways = {i == 0 ? Doorway{.centre = plan.start.x}
                                 : Doorway{Wall::front, kArchCentre, kArch, true}};
    if (i + 1 < hubs) hub.shell.doorways.push_back({Wall::back, width - kArchCentre, kArch, true});
    const std::size_t count = office ? left.size() : std::min<std::size_t>(left.size(), kRoomsPerHomeHub);
    front += add_hub(plan, std::move(hub), left.first(count), front) + kWallThickness;
    left = left.subspan(count);
  }
  std::ranges::stable_sort(plan.stops, {}, [](const Stop& stop) { return stop.turn_off.y; });
  return plan;
}

}  // namespace roomlab::simulate
