#pragma once

// On a plane, inverse depth is linear in the pixel's coordinates: w = a x + b y + c for the ray
// (x, y, 1). So (a, b, c) is the plane's normal over its distance, and slopes of w give normals
// without any cross product or eigenvector.

#include <cmath>
#include <opencv2/core.hpp>

#include "roomlab/core/camera.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::geometry {

inline float inverse(float depth) { return depth > 0 ? 1 / depth : 0; }

/// The unit normal, towards the camera, where inverse depth is `w` along `ray` and has these slopes.
inline cv::Vec3f normal_from_slopes(const cv::Vec3f& ray, float w, float slope_x, float slope_y) {
  const cv::Vec3f away(slope_x, slope_y, w - slope_x * ray[0] - slope_y * ray[1]);
  return away * (-1 / std::sqrt(away.dot(away)));
}

inline void require_camera(const cv::Mat1f& depth, const Camera& camera) {
  if (!depth.empty() && !camera.known()) throw InputError("a depth picture needs its camera's fx and fy");
}

}  // namespace roomlab::geometry
