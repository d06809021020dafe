#include "roomlab/shapes/fragment.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/shapes/clustering.hpp"
#include "roomlab/shapes/hog.hpp"
#include "roomlab/shapes/vocabulary.hpp"
#include "shapes/drawings.hpp"

namespace roomlab::shapes {
namespace {

using Partition = std::set<std::set<int>>;

/// Eq. 6 as written: find the nearest two clusters, merge them, and start again.
Partition naive_linkage(const cv::Mat1f& distances, std::size_t count) {
  Partition clusters;
  for (int i = 0; i < distances.rows; ++i) clusters.insert({i});
  while (clusters.size() > count) {
    std::tuple<float, std::set<int>, std::set<int>> nearest{1e9F, {}, {}};
    for (const std::set<int>& a : clusters) {
      for (const std::set<int>& b : clusters) {
        float farthest = 0;
        for (const int i : a) {
          for (const int j : b) farthest = std::max(farthest, distances(i, j));
        }
        if (a != b && farthest < std::get<0>(nearest)) nearest = {farthest, a, b};
      }
    }
    auto& [distance, a, b] = nearest;
    clusters.erase(a);
    clusters.erase(b);
    a.merge(b);
    clusters.insert(a);
  }
  return clusters;
}

}  // namespace

TEST_CASE("edges and region borders both trace a square, in a picture that is not square") {
  cv::Mat3b picture(200, 400, cv::Vec3b::all(255));
  testing::draw_figure(picture, 1, {240, 40, 120, 120});
  for (const auto source : {EdgeOptions::Source::edges, EdgeOptions::Source::regions}) {
    const Edges edges = find_edges(picture, {.source = source});
    REQUIRE(edges.points.size() > 120);
    CHECK(iou(canvas_to_picture(bounds(edges.points), edges.size, picture.size()), {240, 40, 120, 120}) >
          0.8);
    CHECK(chain_fragments(edges, 5, {}, {1}).size() == 5);
  }
}

TEST_CASE("fragments are connected (Eq. 3), of the asked length, and lie on their boundaries") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Edges edges = find_edges(testing::figure_pictures(2, {seed}).load(1).colour, {});
    const std::vector<Fragment> fragments = chain_fragments(edges, 3, {20, 70, 2}, {seed});
    RC_ASSERT(fragments.size() == 3U);
    for (const auto& [points, x, y] : fragments) {
      RC_ASSERT(points.size() >= 20U && points.size() <= 70U);
      for (std::size_t k = 1; k < points.size(); ++k) {
        RC_ASSERT(
            std::max(std::abs(points[k].x - points[k - 1].x), std::abs(points[k].y - points[k - 1].y)) == 1);
        const cv::Point pixel(points[k].x + x, points[k].y + y);
        const auto is_near = [&](const Edgel& edge) {
          return cv::norm(pixel - cv::Point(edge.x, edge.y)) < 1.5;
        };
        RC_ASSERT(std::ranges::any_of(edges.points, is_near));
      }
    }
  }));
}

TEST_CASE("complete linkage equals the naive algorithm") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random({seed});
    const int size = random.integer(1, 14);
    cv::Mat1f distances = cv::Mat1f::zeros(size, size);
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < i; ++j) distances(i, j) = distances(j, i) = static_cast<float>(random.uniform());
    }
    const int count = random.integer(1, 15);
    Partition found;
    for (const auto& members : complete_linkage(distances, count))
      found.emplace(members.begin(), members.end());
    RC_ASSERT(found == naive_linkage(distances, count));
  }));
}

TEST_CASE("a cluster's representative is its medoid, and ties do not stall the clustering") {
  const cv::Mat1f on_a_line = (cv::Mat1f(3, 3) << 0, 3, 1, 3, 0, 2, 1, 2, 0);
  CHECK(complete_linkage(on_a_line, 1)[0][0] == 2);
  CHECK(complete_linkage(cv::Mat1f::ones(30, 30), 4).size() == 4);
}

TEST_CASE("blank, tiny and missing pictures") {
  const Dataset blank{.records = {{}},
                      .load = [](std::size_t) { return Frame{cv::Mat3b(30, 900, cv::Vec3b::all(9))}; }};
  CHECK(find_edges(blank.load(0).colour, {}).points.empty());
  CHECK(find_edges(cv::Mat3b(1, 1, cv::Vec3b()), {}).points.empty());
  CHECK_THROWS_AS(find_edges({}, {}), InputError);
  CHECK_THROWS_WITH_AS(learn_vocabulary(blank, {}, {}), doctest::Contains("has a boundary"), InputError);
  CHECK_THROWS_WITH_AS(learn_vocabulary(blank, {.chain = {50, 20}}, {}),
                       doctest::Contains("chain.shortest is 50"), InputError);
  CHECK_THROWS_WITH_AS(learn_vocabulary(blank, {.chamfer = {.scales = {}}}, {}),
                       doctest::Contains("0 transformations"), InputError);
}

TEST_CASE("HOG puts an upright edge in its first bin, with blocks of unit length") {
  cv::Mat3b picture(64, 64, cv::Vec3b::all(0));
  picture.colRange(32, 64) = cv::Vec3b::all(200);
  const std::vector<float> descriptor = describe_hog(picture, {.size = 64, .cell = 32});
  REQUIRE(descriptor.size() == 36);
  for (std::size_t i = 0; i < 36; ++i)
    CHECK(descriptor[i] == doctest::Approx(i % 9 == 0 ? 0.5 : 0).epsilon(0.01));
}

}  // namespace roomlab::shapes
