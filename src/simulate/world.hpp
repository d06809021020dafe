#pragma once

// What the renderer draws: triangle meshes in metres, with z up and the floor at z = 0.

#include <array>
#include <limits>
#include <numbers>
#include <opencv2/core.hpp>
#include <string_view>
#include <vector>

namespace roomlab::simulate {

using Point = cv::Point3d;
using Colour = cv::Vec3f;  ///< Blue, green and red, from 0 to 1.

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }
constexpr double degrees(double radians) { return radians * 180 / std::numbers::pi; }

enum class Pattern { mottle, grain, planks, tiles, bricks, stripes, checks, blobs, print };
inline constexpr int kPatternCount = static_cast<int>(Pattern::print) + 1;

struct Material {
  Colour base{};
  Colour figure{};  ///< The pattern blends from `base` to this.
  Pattern pattern = Pattern::mottle;
  float period = 1;  ///< Metres after which the pattern repeats.
  float gloss = 0;
  float glow = 0;      ///< The share of its brightness that is its own.
  bool glass = false;  ///< Returns almost no infrared light.
};

struct Vertex {
  cv::Point3f position;
  cv::Point3f normal;
};

/// Seen only from the side on which its corners run anticlockwise.
struct Triangle {
  std::array<int, 3> corners;
  int material;
};

/// One thing in a room, or a part of the room itself.
struct Item {
  std::string_view name{};  ///< Empty for things that nobody would name.
  int room = 0;
  std::vector<Vertex> vertices{};
  std::vector<Triangle> triangles{};
  std::vector<Material> materials{};
  Point low = Point(1, 1, 1) * std::numeric_limits<float>::max();
  Point high = -low;

  Point centre() const { return (low + high) / 2; }
  double radius() const { return cv::norm(high - low) / 2; }
};

struct Light {
  cv::Point3f position{};
  float strength = 0;
};

struct Lighting {
  float ambient = 0;
  std::array<Light, 2> lights{};
  float falloff = 0;  ///< One over the square of the distance at which a light is half as strong.
  Colour tint{};
  float glare = 0;  ///< Added to all colours. It flattens the picture, or hardens it if negative.
};

struct World {
  std::vector<Item> items{};
  std::vector<Lighting> lighting{};  ///< One for each room.
};

}  // namespace roomlab::simulate
