#include "roomlab/geometry/floor.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <opencv2/imgcodecs.hpp>

#include "box_room.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/geometry/cloud.hpp"
#include "support/support.hpp"

namespace roomlab::geometry {
namespace {

using namespace testing;

TEST_CASE("points project back to their pixels") {
  const Frame frame = view_of({.size = {40, 30}, .holes = 0.2F}).frame;
  const cv::Mat3f cloud = back_project(frame.depth, frame.camera);
  for (int i = 0; i < 40 * 30; ++i) {
    const cv::Point pixel(i % 40, i / 40);
    REQUIRE(cloud(pixel)[2] == frame.depth(pixel));
    if (frame.depth(pixel) > 0)
      REQUIRE(cv::norm(frame.camera.project(cloud(pixel)) - cv::Point2f(pixel)) < 1e-3);
  }
}

TEST_CASE("normals are right beside holes and steps, and zero in holes") {
  BoxRoom room{.holes = 0.05F};
  room.boxes.push_back({{-0.5F, 1.5F, -1}, {0.5F, 1.501F, 1.3F}});
  const BoxView view = view_of(room);
  const cv::Mat3f normals = surface_normals(view.frame.depth, view.frame.camera, 0.1F);
  int screen = 0;
  int right = 0;
  for (int i = 0; i < room.size.area(); ++i) {
    if (view.frame.depth(i) == 0) REQUIRE(normals(i) == cv::Vec3f());
    if (view.frame.depth(i) == 0 || view.face(i) != 8) continue;
    ++screen;
    right += static_cast<int>(normals(i).dot(view.normal_of(8)) > 0.99F);
  }
  CHECK(screen > 10000);
  CHECK(right > 0.99 * screen);
}

TEST_CASE("the floor is found from any usual pose, despite noise, holes and a table") {
  for (const float height : {0.6F, 1.F, 1.4F, 2.F}) {
    for (const float pitch : {10.F, 25.F, 40.F}) {
      BoxRoom room{
          .size = {160, 120}, .height = height, .pitch = pitch, .roll = 6, .noise = 0.002F, .holes = 0.3F};
      if (height > 0.9F) room.boxes.push_back({{-0.6F, 1.8F, 0.7F}, {0.6F, 2.6F, 0.75F}});
      const BoxView view = view_of(room);
      const Floor floor = estimate_floor(view.frame);
      CAPTURE(height);
      CAPTURE(pitch);
      CHECK(degrees_apart(floor.up, view.floor.up) < 1);
      CHECK(std::abs(floor.camera_height - height) < 0.05F);
    }
  }
}

TEST_CASE("a counter that fills the view is not the floor") {
  BoxRoom room{.boxes = {{{-1, -1, 0}, {1, 1.5F, 2.6F}}, {{-1, 0.3F, 0}, {1, 1.5F, 0.9F}}}};
  CHECK(estimate_floor(view_of(room).frame).camera_height == kUsualCameraHeight);
}

TEST_CASE("a given floor is kept, and no depth gives the usual one") {
  Frame frame = view_of({.size = {40, 30}, .holes = 1}).frame;
  CHECK(estimate_floor(frame).camera_height == kUsualCameraHeight);
  CHECK(estimate_floor({}).up == cv::Vec3f(0, -1, 0));
  CHECK_THROWS_AS(estimate_floor({.depth = frame.depth}), InputError);
  frame.floor = Floor{.camera_height = 0.3F};
  CHECK(estimate_floor(frame).camera_height == 0.3F);
}

TEST_SUITE("real data") {
  TEST_CASE("NYU's floor pixels lie on the estimated floor") {
    constexpr int kFloorClass = 2;
    int frames = 0;
    int right = 0;
    for (int id = 1; id <= 1449; id += 5) {
      const auto read = [&](const char* folder) {
        return cv::imread(data_folder() / fmt::format("nyuv2/{}/{:04}.png", folder, id),
                          cv::IMREAD_UNCHANGED);
      };
      const Frame frame{.depth = cv::Mat1f(read("depth")) / 250,
                        .camera = {259.43F, 259.73F, 162.79F, 126.87F}};
      const cv::Mat1b classes = read("labels40");
      const cv::Mat3f cloud = back_project(frame.depth, frame.camera);
      const Floor floor = estimate_floor(frame);
      std::vector<float> heights;
      for (int i = 0; i < 320 * 240; ++i) {
        if (classes(i) == kFloorClass) heights.push_back(floor.height_of(cloud(i)));
      }
      if (heights.size() < 400) continue;
      std::ranges::sort(heights);
      ++frames;
      right += static_cast<int>(std::abs(heights[heights.size() / 2]) < 0.05F);
    }
    MESSAGE(right, " of ", frames, " within 5 cm");
    CHECK(right > 0.9 * frames);
  }
}

}  // namespace
}  // namespace roomlab::geometry
