#include <algorithm>
#include <cmath>

#include "roomlab/core/parallel.hpp"
#include "simulate/floor_plan.hpp"
#include "simulate/framing.hpp"
#include "simulate/sensors.hpp"
#include "simulate/shots.hpp"

namespace roomlab::simulate {
namespace {

/// The track of a robot that either turns on the spot or drives straight, at steady speeds.
class Track {
 public:
  struct State {
    double time;
    Point position;
    double heading;
  };

  Track(const WalkOptions& options, const Point& start) : options_(options), states_{{0, start, 90}} {}

  /// The shorter way round.
  void face(double heading) {
    const State now = states_.back();
    const double turn = std::remainder(heading - now.heading, 360);
    states_.push_back({now.time + std::abs(turn) / options_.turn_speed, now.position, now.heading + turn});
  }

  void drive_to(const Point& goal) {
    const Point way = goal - states_.back().position;
    if (cv::norm(way) < 1e-6) return;
    face(heading_of(way));
    states_.push_back({duration() + cv::norm(way) / options_.speed, goal, states_.back().heading});
  }

  double duration() const { return states_.back().time; }

  /// For times in [0, duration).
  State at(double time) const {
    const auto next = std::ranges::upper_bound(states_, time, {}, &State::time);
    const State& last = *std::prev(next);
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.position + (next->position - last.position) * share,
            std::lerp(last.heading, next->heading, share)};
  }

 private:
  const WalkOptions& options_;
  std::vector<State> states_;
};

Track tour(const FloorPlan& plan, const WalkOptions& options) {
  constexpr double kGlance = 65;
  Track track(options, plan.start);
  for (const Stop& stop : plan.stops) {
    track.drive_to(stop.turn_off);
    track.drive_to(stop.position);
    track.face(stop.heading + kGlance);
    track.face(stop.heading - kGlance);
    if (&stop != &plan.stops.back()) track.drive_to(stop.turn_off);
  }
  return track;
}

/// In a doorway, the nearer of its two rooms.
const PlannedRoom& room_at(const FloorPlan& plan, const Point& point) {
  return *std::ranges::min_element(plan.rooms, {}, [&point](const PlannedRoom& room) {
    return std::max({room.area.x - point.x, point.x - room.area.br().x, room.area.y - point.y,
                     point.y - room.area.br().y});
  });
}

}  // namespace

Simulation simulate_walk(const WalkOptions& options, Seed seed) {
  validate(options);
  constexpr double kPitch = -8;
  seed = seed.derive("walk", static_cast<int>(options.building));
  const auto plan = std::make_shared<const FloorPlan>(draw_floor_plan(options.building, options.rooms, seed));
  const Track track = tour(*plan, options);
  const auto frames = std::max<std::size_t>(1, track.duration() * options.rate);

  std::vector<Shot> shots = parallel_map(frames, [&](std::size_t i) {
    const auto [time, position, heading] = track.at(i / options.rate);
    Random shake(seed.derive("shake", i));
    const double pitch = shake.normal(kPitch, 0.3), roll = shake.normal(0, 0.3);
    const Pose pose = pose_at(position + Point(0, 0, options.height), heading, pitch, roll);
    const PlannedRoom& room = room_at(*plan, position);
    Shot shot{.world = [plan] { return std::shared_ptr<const World>(plan, &plan->world); },
              .view = viewpoint_of(options.sensor, pose),
              .seed = seed.derive("noise", i),
              .record = {.id = fmt::format("walk-{:04x}-{:06}", seed.value & 0xffff, i),
                         .room = room.name,
                         .scene = room.scene,
                         .time = time,
                         .pose = pose}};
    annotate(shot.record, plan->world, shot.view, options.building);
    return shot;
  });
  return develop(std::move(shots), scenes_of(options.building), options.building, options.sensor);
}

}  // namespace roomlab::simulate
