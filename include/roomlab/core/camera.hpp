#pragma once

#include <opencv2/core.hpp>

namespace roomlab {

/// A pinhole camera: x right, y down, z forward, in metres. Pixel centres have whole coordinates.
struct Camera {
  float fx = 0;
  float fy = 0;
  float cx = 0;
  float cy = 0;

  /// Web photos come without one.
  bool known() const { return fx > 0 && fy > 0; }

  /// The point seen at pixel (u, v), `depth` metres along the optical axis.
  cv::Vec3f back_project(float u, float v, float depth) const {
    return {(u - cx) / fx * depth, (v - cy) / fy * depth, depth};
  }

  cv::Point2f project(const cv::Vec3f& point) const {
    return {fx * point[0] / point[2] + cx, fy * point[1] / point[2] + cy};
  }

  /// The same camera after its pictures are resized by these factors.
  Camera scaled(float x, float y) const {
    return {fx * x, fy * y, (cx + 0.5F) * x - 0.5F, (cy + 0.5F) * y - 0.5F};
  }

  bool operator==(const Camera&) const = default;
  void serialize(auto& archive) { archive(fx, fy, cx, cy); }
};

/// Gravity and the floor, in the camera's coordinates.
struct Floor {
  cv::Vec3f up{0, -1, 0};
  float camera_height = 0;

  float height_of(const cv::Vec3f& point) const { return up.dot(point) + camera_height; }
};

/// Where a camera stands. The world's z axis points up.
struct Pose {
  cv::Matx33f world_from_camera = cv::Matx33f::eye();
  cv::Vec3f position;
};

/// Depth along the optical axis, from distances to the optical centre as time-of-flight cameras give them.
cv::Mat1f axial_from_radial(const cv::Mat1f& range, const Camera& camera);

}  // namespace roomlab
