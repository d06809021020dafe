// Triangles are scan-converted in homogeneous pixel coordinates (Olano and Greer's method), which
// needs no clipping: with corners a, b and c, the pixel p = (u, v, 1) has the barycentric weights
// (b x c).p, (c x a).p and (a x b).p, and their sum over a.(b x c) is one over its depth.

#include "simulate/raster.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::simulate {
namespace {

/// Lines (a, b, c) in the picture: a u + b v + c is not negative inside the triangle.
using Edges = std::array<Point, 3>;

/// The whole numbers from `low` to `high` that lie in [0, count).
cv::Range whole_numbers(double low, double high, int count) {
  return {cvCeil(std::clamp<double>(low, 0, count)), cvFloor(std::clamp<double>(high, -1, count - 1)) + 1};
}

bool may_be_seen(const Item& item, const cv::Matx33d& pixel_from_ray, const Viewpoint& view) {
  const auto row = [&](int i) {
    return Point(pixel_from_ray(i, 0), pixel_from_ray(i, 1), pixel_from_ray(i, 2));
  };
  const Point centre = item.centre() - view.position(), half = (item.high - item.low) / 2;
  const std::array sides{row(0) + row(2), row(1) + row(2), row(2) * view.size.width - row(0),
                         row(2) * view.size.height - row(1)};
  return !item.triangles.empty() && std::ranges::all_of(sides, [&](const Point& side) {
    return side.dot(centre) + half.dot({std::abs(side.x), std::abs(side.y), std::abs(side.z)}) >= 0;
  });
}

cv::Range rows_of(const Point& a, const Point& b, const Point& c, cv::Size size) {
  if (a.z <= 0 && b.z <= 0 && c.z <= 0) return {0, 0};
  if (a.z <= 0 || b.z <= 0 || c.z <= 0) return {0, size.height};
  const auto [top, bottom] = std::minmax({a.y / a.z, b.y / b.z, c.y / c.z});
  return whole_numbers(top, bottom, size.height);
}

/// Neighbours compute the same crossing of the edge that they share, so no pixel falls between them.
cv::Range span_of(const Edges& edges, int v, int width) {
  double left = 0, right = width;
  for (const Point& edge : edges) {
    const double rest = edge.y * v + edge.z;
    if (edge.x > 0) {
      left = std::max(left, -rest / edge.x);
    } else if (edge.x < 0) {
      right = std::min(right, -rest / edge.x);
    } else if (rest < 0) {
      return {0, 0};
    }
  }
  constexpr double kOverlap = 1e-3;  // Closes the seams between separate meshes too.
  return whole_numbers(left - kOverlap, right + kOverlap, width);
}

/// Whether the triangle is the nearest so far anywhere.
bool fill(Raster& raster, const Edges& edges, double determinant, cv::Range rows) {
  const Point slope = (edges[0] + edges[1] + edges[2]) / determinant;
  const int id = static_cast<int>(raster.facets.size());
  int won = 0;
  for (int v = rows.start; v < rows.end; ++v) {
    const cv::Range span = span_of(edges, v, raster.facet.cols);
    const auto first = static_cast<float>(slope.x * span.start + slope.y * v + slope.z);
    const auto step = static_cast<float>(slope.x);
    float* nearness = raster.nearness[v] + span.start;
    int* facet = raster.facet[v] + span.start;
    for (int i = 0, count = span.size(); i < count; ++i) {
      const float own = first + step * i, other = nearness[i];
      const int nearer = -static_cast<int>(own > other);  // A mask, so that the loop vectorises.
      nearness[i] = own > other ? own : other;
      facet[i] = (id & nearer) | (facet[i] & ~nearer);
      won |= nearer;
    }
  }
  return won != 0;
}

Facet describe_facet(const Item& item, int index, const Triangle& triangle, const Edges& edges,
                     const Point& eye) {
  const Vertex &a = item.vertices[triangle.corners[0]], &b = item.vertices[triangle.corners[1]],
               &c = item.vertices[triangle.corners[2]];
  Facet facet{.item = index,
              .material = &item.materials[triangle.material],
              .flat = a.normal == b.normal && b.normal == c.normal};
  const cv::Point3f across = (b.position - a.position).cross(c.position - a.position);
  facet.normal = facet.flat ? a.normal : across / cv::norm(across);
  facet.distance = facet.normal.dot(cv::Point3f(eye) - a.position);
  if (!facet.flat) {
    const auto outer = [](const cv::Point3f& normal, const cv::Point3f& edge) {
      return cv::Matx31f(normal.x, normal.y, normal.z) * cv::Matx13f(edge.x, edge.y, edge.z);
    };
    facet.normal_at_pixel = outer(a.normal, edges[0]) + outer(b.normal, edges[1]) + outer(c.normal, edges[2]);
  }
  return facet;
}

}  // namespace

cv::Matx33d Viewpoint::ray_from_pixel() const {
  const cv::Matx33d intrinsics(camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1);
  return cv::Matx33d(pose.world_from_camera) * intrinsics.inv();
}

Pose pose_at(const Point& position, double heading, double pitch, double roll) {
  const double h = radians(heading), p = radians(pitch), r = radians(roll);
  const Point forward(std::cos(h) * std::cos(p), std::sin(h) * std::cos(p), std::sin(p));
  const Point level(std::sin(h), -std::cos(h), 0);
  const Point right = level * std::cos(r) + forward.cross(level) * std::sin(r), down = forward.cross(right);
  return {cv::Matx33d(right.x, down.x, forward.x, right.y, down.y, forward.y, right.z, down.z, forward.z),
          cv::Vec3f(position.x, position.y, position.z)};
}

Raster rasterise(std::span<const Item> items, const Viewpoint& view) {
  Raster raster{cv::Mat1f(view.size, 0), cv::Mat1i(view.size, -1), {}};
  const cv::Matx33d pixel_from_ray = view.pixel_from_ray();
  const Point eye = view.position();
  std::vector<Point> projected;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Item& item = items[index];
    if (!may_be_seen(item, pixel_from_ray, view)) continue;
    projected.clear();
    for (const Vertex& vertex : item.vertices)
      projected.push_back(pixel_from_ray * (Point(vertex.position) - eye));
    for (const Triangle& triangle : item.triangles) {
      // The products are reversed, as anticlockwise corners run clockwise when v points down.
      const Point &a = projected[triangle.corners[0]], &b = projected[triangle.corners[1]],
                  &c = projected[triangle.corners[2]];
      const Edges edges{c.cross(b), a.cross(c), b.cross(a)};
      const double determinant = a.dot(edges[0]);
      if (determinant > 1e-9 && fill(raster, edges, determinant, rows_of(a, b, c, view.size))) {
        raster.facets.push_back(describe_facet(item, static_cast<int>(index), triangle, edges, eye));
      }
    }
  }
  return raster;
}

}  // namespace roomlab::simulate
