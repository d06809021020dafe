#include "simulate/framing.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/raster.hpp"

namespace roomlab::simulate {
namespace {

Point anywhere_in(const RoomShell& shell, double height, Random& random) {
  return {random.uniform(0, shell.width), random.uniform(0, shell.depth), height};
}

/// Whether something as tall as the eye stands within arm's length on the way to the target.
bool is_blocked(const Room& room, const Point& eye, const Point& target) {
  const Point step = (target - eye) / cv::norm(target - eye) * 0.3;
  return std::ranges::any_of(room.footprints(), [&](const Footprint& footprint) {
    const auto covers = [&](int steps) {
      return footprint.area.contains({eye.x + step.x * steps, eye.y + step.y * steps});
    };
    return footprint.solid && footprint.top > 1.6 && (covers(1) || covers(2) || covers(3));
  });
}

/// The way that something faces if it is by a wall, and zero otherwise.
Point facing_of(const RoomShell& shell, const Point& point) {
  const auto inwards = [](double at, double length) {
    return at < 0.6 ? 1.0 : at > length - 0.6 ? -1.0 : 0.0;
  };
  return {inwards(point.x, shell.width), inwards(point.y, shell.depth), 0};
}

/// Of a few free spots with a view of the target, the one nearest to its front at the distance wanted.
/// Failing any, the doorway, which is always clear.
Point standpoint(const Room& room, const Point& target, double distance, double height, Random& random) {
  constexpr int kCandidates = 8, kTries = 200;
  const Point facing = facing_of(room.shell(), target);
  const auto miss = [&](const Point& eye) {
    const double actual = cv::norm(eye - target);
    return std::abs(actual - distance) - 2 * facing.dot(eye - target) / actual;
  };
  std::vector<Point> candidates;
  for (int i = 0; i < kTries && candidates.size() < kCandidates; ++i) {
    const Point eye = anywhere_in(room.shell(), height, random);
    if (room.is_free({eye.x, eye.y}, 0.22) && !is_blocked(room, eye, target)) candidates.push_back(eye);
  }
  return candidates.empty() ? Point(room.shell().doorways[0].centre, 0.4, height)
                            : std::ranges::min(candidates, {}, miss);
}

double pitch_of(const Point& direction) {
  return degrees(std::atan2(direction.z, std::hypot(direction.x, direction.y)));
}

}  // namespace

double heading_of(const Point& direction) { return degrees(std::atan2(direction.y, direction.x)); }

Pose casual_pose(const Room& room, Random& random) {
  // The eye is drawn to large pieces, and to the main ones, which were placed first.
  std::vector<double> weights;
  int rank = 0;
  for (const Footprint& footprint : room.footprints()) {
    weights.push_back(footprint.solid ? (1.5 + std::min(footprint.area.area(), 2.5)) / std::pow(++rank, 1.5)
                                      : 1e-9);
  }
  const Footprint& piece = room.footprints()[random.weighted(weights)];
  const cv::Point2d middle = (piece.area.tl() + piece.area.br()) / 2;
  const Point target = random.chance(0.9) ? Point(middle.x, middle.y, (piece.bottom + piece.top) / 2)
                                          : anywhere_in(room.shell(), 1, random);
  const double diagonal = std::min(std::hypot(room.shell().width, room.shell().depth), 9.0);
  const double distance = diagonal * random.uniform(0.4, 0.75), height = random.uniform(1.15, 1.55);
  const Point eye = standpoint(room, target, distance, height, random);
  const double heading = heading_of(target - eye) + random.uniform(-16, 16);
  const double pitch = std::clamp(0.6 * pitch_of(target - eye), -22.0, 2.0) + random.uniform(-7, 1);
  return pose_at(eye, heading, pitch, random.normal(0, 1));
}

Pose overview_pose(const Room& room, Random& random) {
  Point target;
  double total = 0;
  for (const Footprint& footprint : room.footprints()) {
    const double weight = footprint.solid ? footprint.area.area() : 1e-9;
    const cv::Point2d middle = (footprint.area.tl() + footprint.area.br()) / 2;
    target += Point(middle.x, middle.y, 0.95) * weight;
    total += weight;
  }
  target /= total;
  const Point eye = standpoint(room, target, 6, random.uniform(1.2, 1.75), random);
  const double heading = heading_of(target - eye) + random.uniform(-8, 8);
  return pose_at(eye, heading, 0.8 * pitch_of(target - eye), random.normal(0, 0.5));
}

Pose portrait_pose(const Room& room, const Item& subject, double distance, Random& random) {
  const Point target = subject.centre();
  const Point eye = standpoint(room, target, distance, random.uniform(1.05, 1.65), random);
  const double heading = heading_of(target - eye) + random.uniform(-4, 4);
  return pose_at(eye, heading, pitch_of(target - eye), random.normal(0, 1));
}

}  // namespace roomlab::simulate
