#include "simulate/builder.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::simulate {
namespace {

Point unit(const Point& vector) { return vector / cv::norm(vector); }

/// The corners of a regular polygon on the unit circle, with the first repeated at the end.
template <int Sides>
const std::array<cv::Point2d, Sides + 1>& circle() {
  static const auto kCorners = [] {
    std::array<cv::Point2d, Sides + 1> corners;
    for (int i = 0; i <= Sides; ++i) {
      const double angle = radians(360.0 * (i % Sides) / Sides);
      corners[i] = {std::cos(angle), std::sin(angle)};
    }
    return corners;
  }();
  return kCorners;
}

}  // namespace

Builder::Builder(World& world) : world_(&world) { *this = item(); }

Builder Builder::item(std::string_view name) const {
  Builder result = *this;
  result.item_ = world_->items.size();
  world_->items.push_back({.name = name, .room = static_cast<int>(world_->lighting.size()) - 1});
  return result;
}

Builder Builder::at(double x, double y, double z) const {
  Builder result = *this;
  result.origin_ = in_world({x, y, z});
  return result;
}

Builder Builder::rotated(const cv::Matx33d& rotation) const {
  Builder result = *this;
  result.world_from_local_ = world_from_local_ * rotation;
  return result;
}

Builder Builder::turned(double angle) const {
  const double c = std::cos(radians(angle)), s = std::sin(radians(angle));
  return rotated({c, -s, 0, s, c, 0, 0, 0, 1});
}

Builder Builder::tilted(double angle) const {
  const double c = std::cos(radians(angle)), s = std::sin(radians(angle));
  return rotated({1, 0, 0, 0, c, -s, 0, s, c});
}

Builder Builder::rolled(double angle) const {
  const double c = std::cos(radians(angle)), s = std::sin(radians(angle));
  return rotated({c, 0, s, 0, 1, 0, -s, 0, c});
}

void Builder::vertex(const Point& position, const Point& normal) const {
  Item& item = world_->items[item_];
  const Point p = in_world(position);
  item.vertices.push_back({p, world_from_local_ * normal});
  item.low = {std::min(item.low.x, p.x), std::min(item.low.y, p.y), std::min(item.low.z, p.z)};
  item.high = {std::max(item.high.x, p.x), std::max(item.high.y, p.y), std::max(item.high.z, p.z)};
}

void Builder::stitch(int rows, int columns, const Material& material) const {
  Item& item = world_->items[item_];
  const int first = static_cast<int>(item.vertices.size()) - rows * columns;
  const auto add = [&item, index = static_cast<int>(item.materials.size())](int a, int b, int c) {
    const cv::Point3f &p = item.vertices[a].position, &q = item.vertices[b].position,
                      &r = item.vertices[c].position;
    if (p != q && q != r && r != p) item.triangles.push_back({{a, b, c}, index});
  };
  item.materials.push_back(material);
  for (int row = 0; row + 1 < rows; ++row) {
    for (int column = 0; column + 1 < columns; ++column) {
      const int corner = first + row * columns + column;
      add(corner, corner + 1, corner + columns + 1);
      add(corner, corner + columns + 1, corner + columns);
    }
  }
}

void Builder::quad(const Point& corner, const Point& across, const Point& up,
                   const Material& material) const {
  const Point normal = across.cross(up);
  if (normal == Point()) return;
  const Point facing = unit(normal);
  for (const Point& p : {corner, corner + across, corner + up, corner + across + up}) vertex(p, facing);
  stitch(2, 2, material);
}

void Builder::panel(const Point& base, double width, double height, const Material& material) const {
  quad(base + Point(width / 2, 0, 0), {-width, 0, 0}, {0, 0, height}, material);
}

void Builder::box(const Point& base, const Point& size, const Material& material) const {
  const Point x(size.x, 0, 0), y(0, size.y, 0), z(0, 0, size.z);
  const Point low = base - (x + y) / 2, high = low + size;
  quad(low, x, z, material);
  quad(low, z, y, material);
  quad(low, y, x, material);
  quad(high, -z, -x, material);
  quad(high, -y, -z, material);
  quad(high, -x, -y, material);
}

void Builder::cushion(const Point& base, const Point& size, double radius, const Material& material) const {
  // A sphere, cut into octants that are pulled apart to the corners of the core.
  radius = std::min({radius, size.x / 2, size.y / 2, size.z / 2});
  const Point core = size / 2 - Point(radius, radius, radius);
  const Point centre = base + Point(0, 0, size.z / 2);
  constexpr double kHalf = std::numbers::sqrt2 / 2;
  static const std::array<cv::Point2d, 6> kLatitudes{
      {{0, -1}, {kHalf, -kHalf}, {1, 0}, {1, 0}, {kHalf, kHalf}, {0, 1}}};
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column <= 12; ++column) {
      const int quadrant = column / 3 % 4;
      const cv::Point2d around = circle<8>()[2 * quadrant + column % 3] * kLatitudes[row].x;
      const Point normal(around.x, around.y, kLatitudes[row].y);
      const Point corner(quadrant % 3 == 0 ? core.x : -core.x, quadrant < 2 ? core.y : -core.y,
                         row < 3 ? -core.z : core.z);
      vertex(centre + corner + normal * radius, normal);
    }
  }
  stitch(6, 13, material);
  const Point x(2 * core.x, 0, 0), y(0, 2 * core.y, 0);
  quad(base - (x + y) / 2, y, x, material);
  quad(base - (x + y) / 2 + Point(0, 0, size.z), x, y, material);
}

void Builder::lathe(const Point& base, std::initializer_list<cv::Point2d> profile, const Material& material,
                    double stretch) const {
  constexpr int kSides = 16;
  const std::span points(profile);
  const auto normal_after = [&points](std::size_t i) {
    const cv::Point2d step = points[i + 1] - points[i];
    return cv::Point2d(step.y, -step.x) / cv::norm(step);
  };
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const cv::Point2d own = normal_after(i);
    for (const std::size_t end : {i, i + 1}) {
      // Gentle bends are shaded smoothly, but a level disc stays flat.
      const bool has_neighbour = end > 0 && end + 1 < points.size();
      const cv::Point2d other = has_neighbour ? normal_after(end == i ? i - 1 : end) : own;
      const cv::Point2d normal = own.x != 0 && own.dot(other) > 0.6 ? own + other : own;
      for (const cv::Point2d& around : circle<kSides>()) {
        vertex(base + Point(around.x * points[end].x, around.y * points[end].x * stretch, points[end].y),
               unit({around.x * normal.x, around.y * normal.x / stretch, normal.y}));
      }
    }
    stitch(2, kSides + 1, material);
  }
}

void Builder::cylinder(const Point& base, double radius, double height, const Material& material) const {
  lathe(base, {{0, 0}, {radius, 0}, {radius, height}, {0, height}}, material);
}

void Builder::rod(const Point& from, const Point& to, double radius, const Material& material) const {
  constexpr int kSides = 5;
  const Point axis = unit(to - from);
  const Point u = unit(axis.cross(std::abs(axis.z) < 0.9 ? Point(0, 0, 1) : Point(1, 0, 0)));
  const Point v = axis.cross(u);
  for (const Point& end : {from, to}) {
    for (const cv::Point2d& around : circle<kSides>()) {
      const Point normal = u * around.x + v * around.y;
      vertex(end + normal * radius, normal);
    }
  }
  stitch(2, kSides + 1, material);
}

void Builder::sheet(const cv::Rect2d& area, std::span<const cv::Rect2d> holes,
                    const Material& material) const {
  const auto piece = [&](double left, double right, double front, double back) {
    if (left < right && front < back)
      quad({left, front, 0}, {right - left, 0, 0}, {0, back - front, 0}, material);
  };
  std::vector<cv::Rect2d> in_order(holes.begin(), holes.end());
  std::ranges::sort(in_order, {}, &cv::Rect2d::x);
  double left = area.x;
  for (const cv::Rect2d& hole : in_order) {
    piece(left, hole.x, area.y, area.br().y);
    piece(hole.x, hole.br().x, area.y, hole.y);
    piece(hole.x, hole.br().x, std::max(area.y, hole.br().y), area.br().y);
    left = hole.br().x;
  }
  piece(left, area.br().x, area.y, area.br().y);
}

void Builder::hollow(const cv::Rect2d& rim, double depth, const Material& material) const {
  const Point x(rim.width, 0, 0), y(0, rim.height, 0), z(0, 0, depth);
  const Point low(rim.x, rim.y, -depth), high = low + x + y + z;
  quad(low, z, x, material);
  quad(low, y, z, material);
  quad(low, x, y, material);
  quad(high, -x, -z, material);
  quad(high, -z, -y, material);
}

}  // namespace roomlab::simulate
