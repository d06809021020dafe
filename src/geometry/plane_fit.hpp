#pragma once

// Least squares in inverse depth (see inverse_depth.hpp). A depth camera errs along its rays, by about
// the square of the depth, so in inverse depth its noise is even and ordinary regression is right.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "roomlab/geometry/planes.hpp"

namespace roomlab::geometry {

/// The points whose inverse depth along the ray (x, y, 1) is a x + b y + c.
struct Plane {
  float a = 0;
  float b = 0;
  float c = 0;

  float at(float x, float y) const { return a * x + b * y + c; }
  /// One over the distance from the camera to the plane.
  float nearness() const { return std::sqrt(a * a + b * b + c * c); }
  cv::Vec3f normal() const { return cv::Vec3f(a, b, c) * (-1 / nearness()); }
};

/// Sums over pixels of their rays (x, y) and inverse depths w. Those of two regions add up.
struct Moments {
  double n = 0, x = 0, y = 0, w = 0, xx = 0, xy = 0, yy = 0, xw = 0, yw = 0, ww = 0;

  static Moments of(double x, double y, double w) {
    return {1, x, y, w, x * x, x * y, y * y, x * w, y * w, w * w};
  }

  Moments& operator+=(const Moments& m) {
    return *this = {n + m.n,   x + m.x,   y + m.y,   w + m.w,   xx + m.xx,
                    xy + m.xy, yy + m.yy, xw + m.xw, yw + m.yw, ww + m.ww};
  }

  /// Pixels in one line give the plane through them that faces the camera most.
  Plane fit() const {
    const double ridge = 1e-12 * n * n;
    const double cxx = n * xx - x * x + ridge;
    const double cyy = n * yy - y * y + ridge;
    const double cxy = n * xy - x * y;
    const double cxw = n * xw - x * w;
    const double cyw = n * yw - y * w;
    const double scale = 1 / (cxx * cyy - cxy * cxy);
    const double a = (cxw * cyy - cyw * cxy) * scale;
    const double b = (cyw * cxx - cxw * cxy) * scale;
    return {static_cast<float>(a), static_cast<float>(b), static_cast<float>((w - a * x - b * y) / n)};
  }

  /// The mean squared difference in inverse depth between the pixels and a plane.
  float squared_error(const Plane& plane) const {
    const double a = plane.a;
    const double b = plane.b;
    const double c = plane.c;
    const double sum =
        ww + a * (a * xx + 2 * (b * xy + c * x - xw)) + b * (b * yy + 2 * (c * y - yw)) + c * (c * n - 2 * w);
    return static_cast<float>(std::abs(sum) / n);
  }

  cv::Vec3f centre() const { return cv::Vec3d(x, y, n) * (1 / w); }
};

/// Turns moments whose x and y are pixels from `corner` into those of rays.
inline Moments in_rays(const Moments& m, cv::Point corner, const Camera& camera) {
  const double sx = 1. / camera.fx;
  const double sy = 1. / camera.fy;
  const double x0 = (corner.x - camera.cx) * sx;
  const double y0 = (corner.y - camera.cy) * sy;
  const double x = x0 * m.n + sx * m.x;
  const double y = y0 * m.n + sy * m.y;
  return {.n = m.n,
          .x = x,
          .y = y,
          .w = m.w,
          .xx = x0 * x + sx * (x0 * m.x + sx * m.xx),
          .xy = y0 * x + sy * (x0 * m.y + sx * m.xy),
          .yy = y0 * y + sy * (y0 * m.y + sy * m.yy),
          .xw = x0 * m.w + sx * m.xw,
          .yw = y0 * m.w + sy * m.yw,
          .ww = m.ww};
}

/// How far in inverse depth a point may lie from one plane: a distance across the plane, for surfaces
/// that are not quite flat, plus the sensor's error along the ray.
struct Tolerance {
  float relative = 0;
  float absolute = 0;

  Tolerance(const Plane& plane, const PlaneOptions& options)
      : relative(options.max_distance * plane.nearness()), absolute(options.depth_noise) {}

  float at(float w) const { return relative * w + absolute; }
};

inline float radians(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }

}  // namespace roomlab::geometry
