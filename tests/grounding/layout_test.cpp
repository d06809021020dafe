#include "grounding/layout.hpp"

#include <doctest/doctest.h>

namespace roomlab::grounding {
namespace {

double grade_of(const Layout& layout, int intended, std::string_view relation, int reference, int frame = 0) {
  double sum = 0;
  for (const Grade grade : layout.link(intended, reference)) {
    if (kRelationNames[as_spoken(grade.relation, frame)] == relation) sum += grade.value;
  }
  return sum;
}

Scene points(const std::vector<std::pair<float, float>>& places) {
  Scene scene;
  for (const auto& [x, y] : places) scene.objects.push_back({.region = {x, y, 0, 0}});
  return scene;
}

TEST_CASE("directions are graded by bearing and distance, and turn with the speaker") {
  const Layout layout = lay_out(points({{0, 0}, {10, 0}, {10, 3}, {40, 0}, {0, -10}}), 1.5);
  CHECK(grade_of(layout, 0, "left of", 1) > grade_of(layout, 0, "left of", 2));
  CHECK(grade_of(layout, 0, "left of", 2) > grade_of(layout, 0, "left of", 3));
  CHECK(grade_of(layout, 0, "left of", 3) > 0);
  CHECK(grade_of(layout, 0, "right of", 1) == 0);
  CHECK(grade_of(layout, 0, "in front of", 4) > 0);
  CHECK(grade_of(layout, 0, "right of", 1, 2) == grade_of(layout, 0, "left of", 1));
  CHECK(grade_of(layout, 0, "behind", 4, 2) == grade_of(layout, 0, "in front of", 4));
}

TEST_CASE("places and directions turn together") {
  const Layout layout = lay_out(points({{0, 5}, {10, 5}, {5, 0}, {5, 10}, {5, 5}}), 1.5);
  for (int frame = 0; frame < kFrames; ++frame) {
    for (int object = 0; object < 4; ++object) {
      CHECK((grade_of(layout, object, "left of", 4, frame) > 0.1) == (layout.across(object, frame)[0] > 0.5));
      CHECK((grade_of(layout, object, "behind", 4, frame) > 0.1) == (layout.along(object, frame)[0] > 0.5));
    }
    CHECK(layout.across(4, frame)[kZones / 2] > 0.5);
  }
}

TEST_CASE("the scene's unit and origin do not matter") {
  const Layout metres = lay_out(points({{0, 0}, {0.25F, 0.125F}, {0.5F, -0.5F}}), 1);
  const Layout pixels = lay_out(points({{100, 100}, {300, 200}, {500, -300}}), 1);
  CHECK(grade_of(metres, 0, "left of", 1) == doctest::Approx(grade_of(pixels, 0, "left of", 1)));
  CHECK(metres.along(0, 0)[5] == doctest::Approx(pixels.along(0, 0)[5]));
}

TEST_CASE("between needs opposite sides") {
  const Layout layout = lay_out(points({{0, 0}, {-10, 1}, {10, 1}, {0, 12}}), 2);
  REQUIRE(layout.flanks[0].size() == 1);
  CHECK(layout.flanks[0][0].first == 1);
  CHECK(layout.flanks[0][0].second == 2);
  CHECK(layout.flanks[3].empty());
}

TEST_CASE("a cube over the inner half of a long bar is behind it") {
  const Layout layout = lay_out({{{.region = {12, -4, 2, 2}}, {.region = {0, 0, 18, 2}}}}, 1);
  CHECK(grade_of(layout, 0, "behind", 1) > 3 * grade_of(layout, 0, "behind and right of", 1));
}

TEST_CASE("parts have topological relations, and whole objects projective ones") {
  Scene scene = points({{0, 0}, {-1, 0}, {1, 0}, {10, 0}});
  scene.objects[1].assembly = scene.objects[2].assembly = 0;
  scene.objects[1].touches = {2};
  const Layout layout = lay_out(scene, 1);
  CHECK(grade_of(layout, 2, "touching", 1) == 1);
  CHECK(grade_of(layout, 1, "part of", 0) == 1);
  CHECK(grade_of(layout, 0, "with the part", 2) == 0.5);
  CHECK(grade_of(layout, 1, "left of", 2) == 0);
  CHECK(grade_of(layout, 3, "right of", 2) == 0);
  CHECK(grade_of(layout, 3, "right of", 0) > 0);
  CHECK(grade_of(layout, 1, "left of", 3) == grade_of(layout, 0, "left of", 3));
}

}  // namespace
}  // namespace roomlab::grounding
