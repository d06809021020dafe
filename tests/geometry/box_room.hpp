#pragma once

// A ray caster for boxes in a box, small enough to be checked by eye.

#include <cmath>
#include <numbers>
#include <vector>

#include "roomlab/core/frame.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::testing {

/// In the world, x is right, y forward and z up, and the camera stands above the origin.
struct Cuboid {
  cv::Vec3f low;
  cv::Vec3f high;
};

struct BoxRoom {
  std::vector<Cuboid> boxes{{{-1.6F, -1, 0}, {1.8F, 4, 2.6F}}};  ///< The first is the room.
  cv::Size size{320, 240};
  float height = 1.4F;
  float pitch = 15;  ///< Degrees down.
  float roll = 0;
  float noise = 0;  ///< In inverse depth.
  float holes = 0;
};

struct BoxView {
  Frame frame;
  Floor floor;
  cv::Matx33f camera_from_world;
  cv::Mat1i face;  ///< 6 times the box, plus twice the axis, plus 1 for the high side.

  cv::Vec3f normal_of(int label) const {
    cv::Vec3f normal;
    normal[label % 6 / 2] = (label % 2 == 1) == (label >= 6) ? 1 : -1;
    return camera_from_world * normal;
  }
};

inline constexpr int kFloorFace = 4;

inline float degrees_apart(const cv::Vec3d& a, const cv::Vec3d& b) {
  return static_cast<float>(std::atan2(cv::norm(a.cross(b)), a.dot(b)) * 180 / std::numbers::pi);
}

/// The distance to the first face that a ray meets, and its label.
inline std::pair<float, int> first_face(const std::vector<Cuboid>& boxes, const cv::Vec3f& eye,
                                        const cv::Vec3f& ray) {
  std::pair<float, int> nearest{1e9F, -1};
  for (int label = 0; label < 6 * std::ssize(boxes); ++label) {
    const Cuboid& box = boxes[label / 6];
    const int axis = label % 6 / 2;
    const float distance = ((label % 2 == 1 ? box.high : box.low)[axis] - eye[axis]) / ray[axis];
    bool hits = distance > 0 && distance < nearest.first;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      const float at = eye[other] + distance * ray[other];
      hits = hits && at > box.low[other] - 1e-4F && at < box.high[other] + 1e-4F;
    }
    if (hits) nearest = {distance, label};
  }
  return nearest;
}

inline BoxView view_of(const BoxRoom& room) {
  const float p = room.pitch * std::numbers::pi_v<float> / 180;
  const float r = room.roll * std::numbers::pi_v<float> / 180;
  const float focal = 0.8F * room.size.width;
  BoxView view{
      .frame = {.depth = cv::Mat1f(room.size),
                .camera = {focal, focal, room.size.width / 2.F, room.size.height / 2.F}},
      .floor = {},
      .camera_from_world = cv::Matx33f(std::cos(r), -std::sin(r), 0, std::sin(r), std::cos(r), 0, 0, 0, 1) *
                           cv::Matx33f(1, 0, 0, 0, -std::sin(p), -std::cos(p), 0, std::cos(p), -std::sin(p)),
      .face = cv::Mat1i(room.size)};
  view.floor = {view.camera_from_world * cv::Vec3f(0, 0, 1), room.height};
  Random random(Seed{1});
  for (int v = 0; v < room.size.height; ++v) {
    for (int u = 0; u < room.size.width; ++u) {
      const cv::Vec3f ray = view.camera_from_world.t() * view.frame.camera.back_project(u, v, 1);
      const auto [depth, label] = first_face(room.boxes, {0, 0, room.height}, ray);
      view.face(v, u) = label;
      view.frame.depth(v, u) = random.chance(room.holes) ? 0 : 1 / (1 / depth + random.normal(0, room.noise));
    }
  }
  return view;
}

}  // namespace roomlab::testing
