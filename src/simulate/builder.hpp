#pragma once

#include <span>

#include "simulate/world.hpp"

namespace roomlab::simulate {

/// Adds shapes to one item of a world, in local coordinates. It is a small value: moving, turning
/// or starting an item gives another builder, so that parts are placed relative to their whole.
class Builder {
 public:
  /// Starts a nameless item in the room that the world lit last.
  explicit Builder(World& world);

  Builder item(std::string_view name = {}) const;
  Builder at(double x, double y, double z = 0) const;
  /// Anticlockwise about z, seen from above.
  Builder turned(double angle) const;
  /// About x: a positive angle leans the top towards -y.
  Builder tilted(double angle) const;
  /// About y: a positive angle leans the top towards +x.
  Builder rolled(double angle) const;
  Point in_world(const Point& local) const { return world_from_local_ * local + origin_; }

  /// `base` is the centre of the underside.
  void box(const Point& base, const Point& size, const Material& material) const;
  /// A box whose edges are rounded with this radius.
  void cushion(const Point& base, const Point& size, double radius, const Material& material) const;
  /// Spins a profile of (radius, z) about z. Its outside is on the right, going from point to point.
  /// `stretch` lengthens the shape along y.
  void lathe(const Point& base, std::initializer_list<cv::Point2d> profile, const Material& material,
             double stretch = 1) const;
  void cylinder(const Point& base, double radius, double height, const Material& material) const;
  void rod(const Point& from, const Point& to, double radius, const Material& material) const;
  /// A parallelogram that faces `across` x `up`.
  void quad(const Point& corner, const Point& across, const Point& up, const Material& material) const;
  /// An upright rectangle that faces +y. `base` is the middle of its lower edge.
  void panel(const Point& base, double width, double height, const Material& material) const;
  /// A rectangle at z = 0 that faces up, less some holes whose ranges of x do not overlap.
  void sheet(const cv::Rect2d& area, std::span<const cv::Rect2d> holes, const Material& material) const;
  /// The inside of an open box that hangs below `rim`, a rectangle at z = 0.
  void hollow(const cv::Rect2d& rim, double depth, const Material& material) const;

 private:
  Builder rotated(const cv::Matx33d& rotation) const;
  void vertex(const Point& position, const Point& normal) const;
  /// Makes quads of the last rows x columns vertices, which run rightwards and then upwards.
  void stitch(int rows, int columns, const Material& material) const;

  World* world_;
  std::size_t item_ = 0;
  cv::Matx33d world_from_local_ = cv::Matx33d::eye();
  Point origin_;
};

}  // namespace roomlab::simulate
