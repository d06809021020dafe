// The renderer and the sensors, against a ray caster and against scenes simple enough to work out.

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>

#include "simulate/framing.hpp"
#include "simulate/sensors.hpp"
#include "simulate/shots.hpp"
#include "simulate/truth.hpp"

namespace roomlab::simulate {
namespace {

/// The depth of the first front face that a pixel's ray meets (Moller and Trumbore), or 0.
double cast_ray(const World& world, const Viewpoint& view, int u, int v) {
  const Point ray(cv::Vec3d(view.pose.world_from_camera * view.camera.back_project(u, v, 1)));
  double nearest = 0;
  for (const Item& item : world.items) {
    for (const Triangle& triangle : item.triangles) {
      const auto corner = [&](int i) { return Point(item.vertices[triangle.corners[i]].position); };
      const Point first = corner(1) - corner(0), second = corner(2) - corner(0),
                  offset = view.position() - corner(0);
      const Point p = ray.cross(second), q = offset.cross(first);
      const double scale = first.dot(p), a = offset.dot(p) / scale, b = ray.dot(q) / scale,
                   depth = second.dot(q) / scale;
      if (scale > 0 && a >= 0 && b >= 0 && a + b <= 1 && depth > 0 && (nearest == 0 || depth < nearest))
        nearest = depth;
    }
  }
  return nearest;
}

/// A camera at the origin that looks along -y, where panels face it.
struct Studio {
  World world{.lighting = {{.ambient = 1, .tint = {1, 1, 1}}}};
  Builder builder{world};

  void panel(std::string_view name, double x, double depth, double width, double height,
             const Material& material = grey(0.6F)) const {
    builder.item(name).panel({x, -depth, -height / 2}, width, height, material);
  }
  static Viewpoint view(const SensorOptions& sensor = {}) {
    return viewpoint_of(sensor, pose_at({}, -90, 0));
  }
  Frame capture(const SensorOptions& sensor) const {
    return simulate::capture(world, view(sensor), sensor, {1});
  }
};

double deviation_in_middle(const cv::Mat1f& depth) {
  cv::Scalar mean, deviation;
  cv::meanStdDev(depth(cv::Rect(depth.cols / 2 - 15, depth.rows / 2 - 15, 30, 30)), mean, deviation);
  return deviation[0];
}

TEST_CASE("depth is what a ray caster finds, and rooms have no cracks") {
  CHECK(rc::check([](std::uint64_t value) {
    Random random(Seed{value});
    const auto building = static_cast<Building>(random.index(2));
    const std::string& scene = scenes_of(building)[random.index(scenes_of(building).size())];
    World world;
    const Room room = Site{building, room_type(building, scene), Style::everyday, 0, {value}}.build(world);
    const Viewpoint view = viewpoint_of({.scale = 0.5}, casual_pose(room, random));
    const cv::Mat1f depth = find_truth(world, view).depth;
    RC_ASSERT(cv::countNonZero(depth) == view.size.area());
    int wrong = 0;
    for (int i = 0; i < 25; ++i) {
      const int u = random.integer(0, depth.cols - 1), v = random.integer(0, depth.rows - 1);
      wrong += std::abs(depth(v, u) - cast_ray(world, view, u, v)) > 1e-3;
    }
    RC_ASSERT(wrong <= 1);  // A ray within a thousandth of a pixel of an outline may go either way.
  }));
}

TEST_CASE("a box is the projection of what shows, and visibility is the share that does") {
  const Studio studio;
  studio.panel("half hidden", 0, 3, 1, 1);
  studio.panel("", 0.5, 1.5, 1, 2);
  studio.panel("half outside", -2 * 160 / 262.5, 2, 0.4, 0.4);
  studio.panel("hidden", 1, 3, 0.5, 0.5);
  studio.panel("whole", -0.6, 2, 0.2, 0.2);
  const std::vector<Sighting> sightings = find_truth(studio.world, Studio::view()).sightings;
  REQUIRE(sightings.size() == 3);
  CHECK(sightings[0].box == Box{160, 76, 44, 88});  // Half a metre at 3 m is 43.75 pixels.
  CHECK(sightings[0].visibility == doctest::Approx(0.5).epsilon(0.01));
  CHECK(sightings[1].box.right() == 320);
  CHECK(sightings[1].visibility == doctest::Approx(0.5).epsilon(0.01));
  CHECK(sightings[2].visibility == 1);
}

TEST_CASE("touching faces of one plane are one plane, and curved surfaces are none") {
  const Studio studio;
  studio.panel("", -5, 4, 10, 10);
  studio.panel("", 5, 4, 10, 10);
  studio.builder.item().cylinder({0, -2, -0.3}, 0.2, 0.6, grey(0.5F));
  const Truth truth = find_truth(studio.world, Studio::view());
  REQUIRE(truth.planes.size() == 1);
  CHECK(cv::norm(truth.planes[0].normal - cv::Vec3f(0, 0, -1)) < 1e-6);
  CHECK(truth.planes[0].distance == doctest::Approx(4));
  CHECK(truth.planes[0].pixels == cv::countNonZero(truth.depth > 3));
  CHECK(truth.plane(120, 160) == -1);
}

TEST_CASE("the RGB-D camera's error grows with the square of the depth") {
  for (const double depth : {1.0, 4.0}) {
    const Studio studio;
    studio.panel("", 0, depth, 20, 20);
    CHECK(deviation_in_middle(studio.capture({}).depth) / (0.001 + 0.0012 * depth * depth) ==
          doctest::Approx(1).epsilon(0.05));
    CHECK(deviation_in_middle(studio.capture({.noise = 0}).depth) < 1e-5);
  }
}

TEST_CASE("the time-of-flight camera has the faults of a real one") {
  constexpr SensorOptions kNoisy{.kind = Sensor::time_of_flight},
      kQuiet{.kind = Sensor::time_of_flight, .noise = 0};
  const auto wall = [](double depth, float albedo, const SensorOptions& sensor) {
    const Studio studio;
    studio.panel("", 0, depth, 20, 20, grey(albedo));
    return studio.capture(sensor);
  };
  SUBCASE("returns fall with the square of the range, and weak ones are noisy") {
    CHECK(wall(2, 0.6F, kQuiet).size() == cv::Size(176, 144));
    CHECK(wall(2, 0.6F, kQuiet).amplitude(72, 88) / wall(4, 0.6F, kQuiet).amplitude(72, 88) ==
          doctest::Approx(4).epsilon(0.03));
    CHECK(deviation_in_middle(wall(3, 0.05F, kNoisy).depth) >
          3 * deviation_in_middle(wall(3, 0.9F, kNoisy).depth));
  }
  SUBCASE("depth is along the axis, and wraps around at 7.5 m") {
    CHECK(wall(3, 0.6F, kQuiet).depth(10, 10) == doctest::Approx(3).epsilon(1e-3));
    CHECK(wall(9, 0.6F, kQuiet).depth(72, 88) == doctest::Approx(1.5).epsilon(1e-3));
  }
  SUBCASE("pixels on an edge fly between its two surfaces") {
    const Studio studio;
    studio.panel("", 0, 3, 20, 20);
    studio.panel("", 5, 2, 10, 20);
    const cv::Mat1f depth = studio.capture(kQuiet).depth;
    const cv::Mat1b flying = (depth > 2.02) & (depth < 2.98);
    CHECK(cv::countNonZero(flying) == 2 * depth.rows);
    CHECK(cv::countNonZero(flying.colRange(87, 89)) == 2 * depth.rows);
  }
}

}  // namespace
}  // namespace roomlab::simulate
