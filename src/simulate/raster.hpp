#pragma once

#include <span>

#include "roomlab/core/camera.hpp"
#include "simulate/world.hpp"

namespace roomlab::simulate {

/// A camera in a world.
struct Viewpoint {
  Camera camera{};
  cv::Size size{};
  Pose pose{};

  /// Takes a pixel (u, v, 1) to the step in the world that is one metre deeper.
  cv::Matx33d ray_from_pixel() const;
  /// Takes a point, relative to the camera's position, to (u, v, 1) times its depth.
  cv::Matx33d pixel_from_ray() const { return ray_from_pixel().inv(); }
  Point position() const { return {pose.position[0], pose.position[1], pose.position[2]}; }
};

/// Heading is anticlockwise from +x, pitch is upwards, and all are in degrees.
Pose pose_at(const Point& position, double heading, double pitch, double roll = 0);

/// A triangle that won at least one pixel at some time.
struct Facet {
  int item = 0;
  const Material* material = nullptr;
  bool flat = false;              ///< Part of a true plane, rather than of a curved surface.
  cv::Point3f normal{};           ///< Of the triangle itself, in the world.
  float distance = 0;             ///< From the camera to its plane.
  cv::Matx33f normal_at_pixel{};  ///< Takes (u, v, 1) to the direction of the smooth normal.
};

/// What each pixel sees. It refers to the materials of the items.
struct Raster {
  cv::Mat1f nearness;  ///< One over depth; 0 where there is nothing.
  cv::Mat1i facet;     ///< -1 where there is nothing.
  std::vector<Facet> facets;
};

/// Finds the nearest surface at the centre of each pixel.
Raster rasterise(std::span<const Item> items, const Viewpoint& view);

}  // namespace roomlab::simulate
