// The sources that visit rooms one by one: single views and sweeps.

#include <cmath>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "simulate/framing.hpp"
#include "simulate/sensors.hpp"
#include "simulate/shots.hpp"

namespace roomlab::simulate {
namespace {

struct Visit {
  Site site;
  Record record;  ///< What all frames of the room share.
};

std::vector<Visit> plan_visits(const RoomOptions& options, std::span<const std::string> scenes, Seed seed) {
  std::vector<Visit> visits;
  for (int scene = 0; scene < std::ssize(scenes); ++scene) {
    const RoomType type = room_type(options.building, scenes[scene]);
    for (int number = 0; number < options.train_rooms + options.test_rooms; ++number) {
      const bool training = number < options.train_rooms;
      const int index = training ? number : number - options.train_rooms;
      const std::vector<int>& places = training ? options.train_work_places : options.test_work_places;
      const int work_places = places.empty() ? 0 : places[index % places.size()];
      const Seed own = seed.derive("type", static_cast<int>(type)).derive(training ? "train" : "test", index);
      std::string name = room_name(scenes[scene], number, own);
      if (type == RoomType::office && work_places > 0) name += work_places == 1 ? "-single" : "-double";
      visits.push_back({{options.building, type, Style::everyday, work_places, own},
                        {.room = name, .scene = scene, .fold = training ? 0 : -1}});
    }
  }
  return visits;
}

/// `aim` gives the pose of each frame of a room, and may add to its record.
Simulation visit_rooms(const RoomOptions& options, int frames, const SensorOptions& sensor, Seed seed,
                       const std::function<Pose(const Room&, Seed room, int frame, Record&)>& aim) {
  constexpr std::size_t kMostFrames = 200'000;
  const std::vector<std::string> scenes = chosen_scenes(options);
  const std::vector<Visit> visits =
      plan_visits(options, scenes, seed.derive("building", static_cast<int>(options.building)));
  if (visits.empty()) throw InputError("'train_rooms' and 'test_rooms' cannot both be 0");
  if (visits.size() * frames > kMostFrames) {
    throw InputError("{} rooms of {} frames are more than the limit of {} frames", visits.size(), frames,
                     kMostFrames);
  }
  std::vector<Shot> shots(visits.size() * frames);
  parallel_for(visits.size(), [&](std::size_t i) {
    const Site& site = visits[i].site;
    World world;
    const Room room = site.build(world);
    for (int frame = 0; frame < frames; ++frame) {
      Record record = visits[i].record;
      record.id = fmt::format("{}-{:04}", record.room, frame);
      record.pose = aim(room, site.seed, frame, record);
      const Viewpoint view = viewpoint_of(sensor, *record.pose);
      annotate(record, world, view, options.building);
      shots[i * frames + frame] = {site.builder(), view, site.seed.derive("noise", frame), std::move(record)};
    }
  });
  return develop(std::move(shots), scenes, options.building, sensor);
}

}  // namespace

Simulation simulate_views(const ViewOptions& options, Seed seed) {
  validate(options);
  const auto aim = [](const Room& room, Seed own, int frame, Record& /*record*/) {
    Random random(own.derive("view", frame));
    return casual_pose(room, random);
  };
  return visit_rooms(options.rooms, options.frames, options.sensor, seed.derive("views"), aim);
}

Simulation simulate_sweeps(const SweepOptions& options, Seed seed) {
  validate(options);
  const auto aim = [&options](const Room& room, Seed own, int frame, Record& record) {
    // The head swings three times from side to side while it nods seven times, and so covers its range.
    constexpr double kFramesPerSecond = 10;
    const double turn =
        radians(360.0 * frame / options.frames) + Random(own.derive("phase")).uniform(0, radians(360));
    const RoomShell& shell = room.shell();
    const Point eye(shell.doorways[0].centre, 0.2, options.height);
    const double ahead = heading_of(Point(shell.width / 2, shell.depth * 0.6, 0) - eye);
    record.time = frame / kFramesPerSecond;
    return pose_at(eye, ahead + options.pan * std::sin(3 * turn), options.tilt * std::sin(7 * turn));
  };
  return visit_rooms(options.rooms, options.frames, options.sensor, seed.derive("sweeps"), aim);
}

}  // namespace roomlab::simulate
