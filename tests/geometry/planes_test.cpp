#include "roomlab/geometry/planes.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "box_room.hpp"
#include "geometry/segmenter.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::geometry {
namespace {

using namespace testing;

/// The patch that holds most of a face, and their intersection over union where there is depth.
std::pair<int, double> patch_of(int face, const BoxView& view, const Segmentation& found) {
  const cv::Mat truth = (view.face == face) & (view.frame.depth > 0);
  std::pair<int, double> best{-1, 0};
  for (int label = 0; label < std::ssize(found.patches); ++label) {
    const cv::Mat patch = found.labels == label;
    const double iou = static_cast<double>(cv::countNonZero(truth & patch)) / cv::countNonZero(truth | patch);
    if (iou > best.second) best = {label, iou};
  }
  return best;
}

BoxRoom room_with_chest() {
  BoxRoom room;
  room.boxes.push_back({{-0.6F, 2.3F, 0}, {0.6F, 3, 0.7F}});
  return room;
}

TEST_CASE("every large face is one patch with the right normal") {
  BoxRoom room = room_with_chest();
  PlaneOptions options;
  double least_iou = 0.9;
  SUBCASE("the paper's method") {
    room.size = {176, 144};
    room.noise = 0.0002F;
    options = PlaneOptions::paper();
    least_iou = 0.7;
  }
  SUBCASE("cells, without noise") {}
  SUBCASE("cells, with noise and holes, at a size that they do not divide") {
    room.size = {333, 251};
    room.noise = 0.002F;
    room.holes = 0.2F;
  }
  const BoxView view = view_of(room);
  const Segmentation found = extract_planes(view.frame, options);
  CHECK(found.patches.size() == 6);
  for (const int face : {0, 1, 3, kFloorFace, 8, 11}) {
    CAPTURE(face);
    const auto [label, iou] = patch_of(face, view, found);
    REQUIRE(iou > least_iou);
    CHECK(degrees_apart(found.patches[label].normal, view.normal_of(face)) < 1.5F);
  }
  const auto close = [&](int a, int b) {
    const std::pair<int, int> pair =
        std::minmax({patch_of(a, view, found).first, patch_of(b, view, found).first});
    return std::ranges::binary_search(found.close, pair);
  };
  CHECK(close(8, 11));
  CHECK(close(8, kFloorFace));
  CHECK_FALSE(close(11, 3));  // They touch in the picture, a metre apart.
  CHECK(std::abs(view.floor.height_of(found.patches[patch_of(11, view, found).first].centre) - 0.7F) < 0.01F);
}

TEST_CASE("a floor goes on behind a pillar, but two tables stay two") {
  BoxRoom room;
  room.boxes.push_back({{-0.2F, 1.5F, 0}, {0.2F, 1.7F, 2.6F}});
  BoxView view = view_of(room);
  CHECK(patch_of(kFloorFace, view, extract_planes(view.frame)).second > 0.9);
  CHECK(patch_of(kFloorFace, view, extract_planes(view.frame, {.merge_occluded = false})).second < 0.6);

  room.boxes[1] = {{-1, 1.5F, 0.7F}, {-0.25F, 2.3F, 0.71F}};
  room.boxes.push_back({{0.25F, 1.5F, 0.7F}, {1, 2.3F, 0.71F}});
  view = view_of(room);
  CHECK(patch_of(11, view, extract_planes(view.frame)).second > 0.9);
}

TEST_CASE("a cell's moments are the sums over its pixels") {
  const Frame frame = view_of({.size = {45, 31}, .noise = 0.01F, .holes = 0.1F}).frame;
  const Cells cells = fit_cells(frame.depth, frame.camera, 5);
  std::vector<Moments> sums(cells.particles.size());
  for (int i = 0; i < 45 * 30; ++i) {
    const int row = i / 45;
    const cv::Vec3f ray = frame.camera.back_project(i % 45, row, 1);
    if (frame.depth(i) > 0) sums[row / 5 * 9 + i % 45 / 5] += Moments::of(ray[0], ray[1], 1 / frame.depth(i));
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (const auto sum : {&Moments::n, &Moments::x, &Moments::y, &Moments::w, &Moments::xx, &Moments::xy,
                           &Moments::yy, &Moments::xw, &Moments::yw, &Moments::ww}) {
      REQUIRE(cells.particles[i].moments.*sum == doctest::Approx(sums[i].*sum));
    }
  }
}

TEST_CASE("the number of threads changes nothing") {
  BoxRoom room = room_with_chest();
  room.noise = 0.001F;
  const Frame frame = view_of(room).frame;
  for (const PlaneOptions& options : {PlaneOptions{}, PlaneOptions::paper()}) {
    Segmentation one;
    with_threads(1, [&] { one = extract_planes(frame, options, Seed{3}); });
    const Segmentation many = extract_planes(frame, options, Seed{3});
    CHECK(cv::norm(one.labels, many.labels) == 0);
    CHECK(std::ranges::equal(one.patches, many.patches, {}, &Patch::normal, &Patch::normal));
  }
}

TEST_CASE("no depth gives no patch, and depth needs a camera") {
  const Frame blank = view_of({.size = {64, 48}, .holes = 1}).frame;
  for (const PlaneOptions& options : {PlaneOptions{}, PlaneOptions::paper()}) {
    CHECK(extract_planes({}, options).patches.empty());
    const Segmentation found = extract_planes(blank, options);
    CHECK(found.patches.empty());
    CHECK(cv::countNonZero(found.labels == -1) == 64 * 48);
    CHECK_THROWS_AS(extract_planes({.depth = blank.depth}, options), InputError);
  }
}

TEST_CASE("at any size, labels, counts and pairs agree and normals face the camera") {
  CHECK(rc::check([] {
    const auto between = [](int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high)); };
    BoxRoom room = room_with_chest();
    room.size = {between(1, 90), between(1, 70)};
    room.noise = between(0, 10) * 0.001F;
    room.holes = between(0, 7) * 0.1F;
    const Frame frame = view_of(room).frame;
    PlaneOptions options = between(0, 2) == 0 ? PlaneOptions{} : PlaneOptions::paper();
    options.cell = between(0, 7);
    const Segmentation found = extract_planes(frame, options);
    RC_ASSERT(found.labels.size() == room.size);
    RC_ASSERT(cv::countNonZero((found.labels >= 0) & (frame.depth == 0)) == 0);
    for (int label = 0; label < std::ssize(found.patches); ++label) {
      const Patch& patch = found.patches[label];
      RC_ASSERT(patch.pixels == cv::countNonZero(found.labels == label));
      RC_ASSERT(std::abs(cv::norm(patch.normal) - 1) < 1e-4);
      RC_ASSERT(patch.normal.dot(patch.centre) < 0);
    }
    for (const auto& [a, b] : found.close) RC_ASSERT(0 <= a && a < b && b < std::ssize(found.patches));
  }));
}

}  // namespace
}  // namespace roomlab::geometry
