// Each vector kernel and shortcut of the per-pixel method, against the plain way of doing it.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "box_room.hpp"
#include "geometry/segmenter.hpp"
#include "roomlab/geometry/cloud.hpp"

namespace roomlab::geometry {
namespace {

using namespace testing;

Frame rough_frame() {
  BoxRoom room{.size = {53, 41}, .noise = 0.001F, .holes = 0.05F};
  room.boxes.push_back({{-0.5F, 1.5F, 0}, {0.5F, 2, 0.8F}});
  return view_of(room).frame;
}

float depth_at(const cv::Mat1f& depth, cv::Point at) {
  return cv::Rect({}, depth.size()).contains(at) ? depth(at) : 0;
}

TEST_CASE("the median equals that of a sorted window") {
  const Frame frame = rough_frame();
  const cv::Mat1f smooth = clean_depth(frame, {.median = true, .wide_median_from = 3});
  for (int i = 0; i < 53 * 41; ++i) {
    const cv::Point at(i % 53, i / 53);
    const float centre = frame.depth(at);
    const int reach = centre >= 3 ? 2 : 1;
    std::vector<float> window;
    for (int dv = -reach; dv <= reach; ++dv) {
      for (int du = -reach; du <= reach; ++du) {
        const float z = depth_at(frame.depth, at + cv::Point(du, dv));
        window.push_back(z > 0 ? z : centre);
      }
    }
    std::ranges::sort(window);
    REQUIRE(smooth(at) == (centre > 0 ? window[window.size() / 2] : 0));
  }
}

TEST_CASE("weak returns and mixed pixels go, and the two sides of a step stay") {
  Frame frame{.depth = cv::Mat1f(9, 20, 1.F), .amplitude = cv::Mat1f(9, 20, 1000.F)};
  frame.depth.colRange(10, 20) = 3;
  frame.depth.col(10) = 2;
  frame.amplitude(4, 3) = 10;
  cv::Mat1f expected = frame.depth.clone();
  expected.col(10) = 0;
  expected(4, 3) = 0;
  CHECK(cv::norm(clean_depth(frame, {.edge_step = 0.05F}), expected) == 0);
  CHECK(frame.depth(4, 3) == 1);
}

struct PlainParticle {
  cv::Vec3d point;
  cv::Vec3d normal;
  double deviation = -1;
};

PlainParticle plain_particle(const cv::Mat3f& cloud, cv::Point at) {
  cv::Mat1d points;
  for (int i = 0; i < 9; ++i) {
    const cv::Point near = at + cv::Point(i % 3 - 1, i / 3 - 1);
    if (cv::Rect({}, cloud.size()).contains(near) && cloud(near)[2] > 0)
      points.push_back(cv::Mat1d(cv::Vec3d(cloud(near)).t()));
  }
  if (cloud(at)[2] == 0 || points.rows < 5) return {};
  const cv::PCA pca(points, cv::noArray(), cv::PCA::DATA_AS_ROW);
  const cv::Vec3d normal(pca.eigenvectors.ptr<double>(2));
  return {cloud(at), normal.dot(cloud(at)) < 0 ? normal : -normal,
          std::sqrt(std::abs(pca.eigenvalues.at<double>(2)))};
}

constexpr std::array<std::pair<Link, std::array<int, 2>>, 4> kSteps{
    {{kLeft, {-1, 0}}, {kUp, {0, -1}}, {kUpLeft, {-1, -1}}, {kUpRight, {1, -1}}}};

TEST_CASE("links are those of a principal component analysis and Eq. 9 and 10") {
  const Frame frame = rough_frame();
  const cv::Mat3f cloud = back_project(frame.depth, frame.camera);
  std::vector<PlainParticle> particles;
  std::vector<double> deviations;
  for (int i = 0; i < 53 * 41; ++i) {
    particles.push_back(plain_particle(cloud, {i % 53, i / 53}));
    if (particles.back().deviation >= 0) deviations.push_back(particles.back().deviation);
  }
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(deviations, mean, spread);
  const auto planar = [&](const PlainParticle& p) {
    return p.deviation >= 0 && p.deviation < mean[0] + spread[0];
  };

  PlaneOptions options = PlaneOptions::paper();
  options.max_offset = 0.003F;  // Tight enough to matter.
  const cv::Mat1b links = link_particles(frame.depth, frame.camera, options);
  int wrong = 0;
  for (int i = 0; i < 53 * 41; ++i) {
    const PlainParticle& a = particles[i];
    int expected = planar(a) ? kPlanar : 0;
    for (const auto& [link, step] : kSteps) {
      const cv::Point near(i % 53 + step[0], i / 53 + step[1]);
      if (!planar(a) || !cv::Rect(0, 0, 53, 41).contains(near)) continue;
      const PlainParticle& b = particles[near.y * 53 + near.x];
      const cv::Vec3d r = a.point - b.point;
      const double offset = std::max(std::abs(r.dot(a.normal)), std::abs(r.dot(b.normal)));
      if (planar(b) && degrees_apart(a.normal, b.normal) < 10 &&
          offset < 0.003 * std::min(a.point[2], b.point[2]))
        expected |= link;
    }
    wrong += static_cast<int>(links(i / 53, i % 53) != expected);
  }
  CHECK(cv::countNonZero(links > kPlanar) > 1000);
  CHECK(wrong <= 3);  // Rounding, right at a threshold.
}

/// Spreads the least pixel index along links until nothing changes.
std::set<std::set<int>> flooded_regions(const cv::Mat1b& links) {
  std::vector<int> least(links.total());
  std::iota(least.begin(), least.end(), 0);
  for (std::vector<int> before; before != least;) {
    before = least;
    for (int i = 0; i < std::ssize(least); ++i) {
      for (const auto& [link, step] : kSteps) {
        const int near = i + step[0] + step[1] * links.cols;
        if ((links(i / links.cols, i % links.cols) & link) != 0)
          least[i] = least[near] = std::min(least[i], least[near]);
      }
    }
  }
  std::map<int, std::set<int>> members;
  for (int i = 0; i < std::ssize(least); ++i) {
    if (links(i / links.cols, i % links.cols) != 0) members[least[i]].insert(i);
  }
  std::set<std::set<int>> regions;
  for (const auto& entry : members) regions.insert(entry.second);
  return regions;
}

TEST_CASE("the sweep over runs finds the regions that flooding finds") {
  const Frame frame = rough_frame();
  for (const float angle : {2.F, 4.F, 7.F, 20.F}) {
    const cv::Mat1b links = link_particles(frame.depth, frame.camera, {.max_angle = angle});
    std::set<std::set<int>> regions;
    for (const Region& region : grow_regions(links, 1)) {
      std::set<int> pixels;
      for (const Run& run : region) {
        for (int u = run.begin; u < run.end; ++u) pixels.insert(run.row * links.cols + u);
      }
      regions.insert(pixels);
    }
    CHECK(regions.size() > 3);
    CHECK(regions == flooded_regions(links));
  }
}

}  // namespace
}  // namespace roomlab::geometry
