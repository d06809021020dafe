#include "roomlab/holistic/plane_features.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "geometry/box_room.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::holistic {
namespace {

using enum PlaneFeature;

/// A floor, a table top and a wall, of which the floor and the wall touch.
Layout three_patches() {
  return {.surfaces = {{.normal = {0, -1, 0}, .share = 0.4F},
                       {.normal = {0, -1, 0}, .share = 0.02F},
                       {.normal = {0, 0, -1}, .share = 0.28F}},
          .close = {{0, 2}}};
}

testing::BoxView chest_seen_from(float height, float pitch) {
  testing::BoxRoom room{.height = height, .pitch = pitch, .noise = 0.0005F};
  room.boxes.push_back({{-0.6F, 1.5F, 0}, {0.6F, 2.3F, 0.7F}});
  return testing::view_of(room);
}

TEST_CASE("the paper's features are those worked out by hand") {
  const auto of = [](PlaneFeature feature) {
    return plane_features(three_patches(),
                          {.features = {feature}, .size_bins = 3, .angle_bins = 3, .ratio_bins = 2});
  };
  // Relative sizes are 0.57, 0.029 and 0.4; the bins part at 0.016 and 0.126.
  CHECK(of(fv1) == std::vector{0.F, 1 / 3.F, 2 / 3.F});
  CHECK(of(fv2a) == std::vector{1 / 3.F, 2 / 3.F, 0.F});
  CHECK(of(fv2b)[0] == doctest::Approx(0.5));
  CHECK(of(fv3) == std::vector{0.F, 1.F, 0.F});
  CHECK(of(fv4) == std::vector{2 / 3.F, 1 / 3.F});
}

TEST_CASE("a chest's top and front are measured in metres") {
  const Frame frame = chest_seen_from(1.5F, 30).frame;
  const Layout layout = measure_layout(frame, geometry::extract_planes(frame));
  const auto nearest = [&](float tilt, float height) {
    return std::ranges::min(layout.surfaces, {}, [&](const Surface& surface) {
      return std::abs(surface.tilt - tilt) / 90 + std::abs(surface.height - height);
    });
  };
  const auto about = [](float value) { return doctest::Approx(value).epsilon(0.05); };
  const Surface top = nearest(0, 0.7F);
  CHECK(top.height == about(0.7F));
  CHECK(top.length == about(1.2F));
  CHECK(top.width == about(0.8F));
  CHECK(top.area == about(0.96F));
  const Surface front = nearest(90, 0.35F);
  CHECK(front.span == about(1.2F));
  CHECK(front.bottom == about(0));
  CHECK(front.top == about(0.7F));
}

TEST_CASE("a level surface falls in the bin of its height, wherever the camera is") {
  for (const auto& [height, pitch] : {std::pair{1.2F, 15.F}, {1.6F, 30.F}}) {
    const PlaneDescriptor descriptor{.features = {.features = {levels}}};
    const std::vector<float> histogram = descriptor(chest_seen_from(height, pitch).frame);
    const auto at_decimetre = [&](int bin) {
      return std::reduce(&histogram[5 * bin], &histogram[5 * bin + 5]);
    };
    CHECK(at_decimetre(7) == doctest::Approx(std::cbrt(0.96)).epsilon(0.1));
    CHECK(at_decimetre(4) == 0);
  }
}

TEST_CASE("a frame with no plane has features, all zero, and each has a name") {
  const PlaneDescriptor descriptor{.features = {.features = {fv1, fv2a, fv2b, fv3, fv4, levels, uprights,
                                                             tilts, shapes, junctions, normals}}};
  const std::vector<std::string> names = plane_feature_names(descriptor.features);
  const std::vector<float> zeros(names.size());
  CHECK(names.front() == "FV1.0");
  CHECK(descriptor(Frame{}) == zeros);
  CHECK(descriptor(testing::view_of({.size = {40, 30}, .holes = 1}).frame) == zeros);
  const std::vector<float> seen = descriptor(chest_seen_from(1.4F, 15).frame);
  CHECK(seen.size() == names.size());
  CHECK(std::ranges::all_of(seen, [](float value) { return std::isfinite(value) && value >= 0; }));
}

TEST_CASE("damaged layouts and options are refused") {
  Layouts layouts{.items = {"a"}, .layouts = {three_patches()}};
  CHECK_NOTHROW(layouts.check());
  layouts.layouts[0].close = {{0, 3}};
  CHECK_THROWS_AS(layouts.check(), InputError);
  CHECK_THROWS_AS(PlaneDescriptor{.features = {.size_bins = 0}}.check(), InputError);
}

}  // namespace
}  // namespace roomlab::holistic
