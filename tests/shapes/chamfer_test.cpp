#include "roomlab/shapes/chamfer.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>
#include <rapidcheck.h>

#include "roomlab/shapes/clustering.hpp"
#include "roomlab/shapes/matching.hpp"
#include "shapes/drawings.hpp"

namespace roomlab::shapes {
namespace {

std::vector<Edgel> random_edgels(Random& random, int count, int low, int high) {
  std::vector<Edgel> points(count);
  for (Edgel& point : points) {
    point = {static_cast<std::int16_t>(random.integer(low, high)),
             static_cast<std::int16_t>(random.integer(low, high)),
             static_cast<std::uint8_t>(random.integer(0, 255))};
  }
  return points;
}

ChamferOptions random_chamfer(Random& random) {
  return {.truncation = random.integer(1, 15),
          .directions = random.integer(1, 9),
          .polarity = random.chance(0.5),
          .turn_cost = random.integer(0, 40),
          .points = 12,
          .stride = random.integer(1, 4),
          .degrees = {0, 20}};
}

/// K times Eq. 4, straight from its definition.
int brute_force_sum(std::span<const Edgel> pattern, cv::Point at, std::span<const Edgel> edges,
                    const ChamferOptions& options) {
  int sum = 0;
  for (const Edgel& point : pattern) {
    int least = options.truncation * options.truncation;
    for (const Edgel& edge : edges) {
      const cv::Point step = at + cv::Point(point.x - edge.x, point.y - edge.y);
      const int apart = std::abs(options.plane_of(point) - options.plane_of(edge));
      const int turn = std::min(apart, options.directions - apart);
      least = std::min(least, step.dot(step) + options.turn_cost * turn * turn);
    }
    sum += least;
  }
  return sum;
}

bool chamfer_is_exact(std::uint64_t seed) {
  Random random({seed});
  const ChamferOptions options = random_chamfer(random);
  const int size = random.integer(5, 40);
  const Edges edges{size, random_edgels(random, random.integer(0, 15), 0, size - 1)};
  const std::array patterns{random_edgels(random, 5, -12, 12), random_edgels(random, 5, -3, 3)};
  const DistanceField field(edges, 12, options);
  cv::Mat1w sums = field.worst_sums();
  for (const auto& pattern : patterns) field.lower(field.offsets(pattern), sums);
  for (int row = 0; row < sums.rows; ++row) {
    for (int column = 0; column < sums.cols; ++column) {
      const cv::Point at = cv::Point(column, row) * options.stride;
      if (sums(row, column) != std::min(brute_force_sum(patterns[0], at, edges.points, options),
                                        brute_force_sum(patterns[1], at, edges.points, options))) {
        return false;
      }
    }
  }
  return sums.rows * options.stride >= size;
}

double brute_force_directed(const Fragment& from, const Fragment& to, const ChamferOptions& options) {
  double least = 1e9;
  for (const Transformation& transformation : options.transformations()) {
    const std::vector<Edgel> pattern = transformation.apply(from, options.points);
    for (const int dy : kFragmentShifts) {
      for (const int dx : kFragmentShifts) {
        least = std::min(least,
                         1.0 * brute_force_sum(pattern, {dx, dy}, to.points, options) / std::ssize(pattern));
      }
    }
  }
  return least;
}

}  // namespace

TEST_CASE("chamfer scores equal brute force at every position") {
  CHECK(rc::check([](std::uint64_t seed) { RC_ASSERT(chamfer_is_exact(seed)); }));
}

TEST_CASE("every vector width gives the same scores and hits") {
  const Dataset pictures = testing::figure_pictures(4, {1});
  const Matcher matcher(learn_vocabulary(pictures, {.edges = {.size = 90}, .fragments = 12}, {1}));
  const PictureMatch widest = matcher.match(pictures.load(1).colour);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK(chamfer_is_exact(target));
    CHECK(matcher.match(pictures.load(1).colour) == widest);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the longest pattern at the largest truncation does not overflow") {
  const DistanceField field({.size = 32}, 0, {.truncation = 15});
  cv::Mat1w sums = field.worst_sums();
  field.lower(field.offsets(std::vector<Edgel>(256)), sums);
  CHECK(sums(3, 3) == 256 * 225);
}

TEST_CASE("symmetric distances equal brute force, across stacks of fragments") {
  Random random({5});
  std::vector<Fragment> fragments(140);
  for (Fragment& fragment : fragments) fragment.points = random_edgels(random, random.integer(3, 16), -9, 9);
  for (int trial = 0; trial < 4; ++trial) {
    const ChamferOptions options = random_chamfer(random);
    const cv::Mat1f distances = symmetric_distances(fragments, options);
    for (int pair = 0; pair < 60; ++pair) {
      const int i = random.integer(0, 139);
      const int j = random.integer(120, 139);
      CHECK(distances(i, j) == doctest::Approx(brute_force_directed(fragments[i], fragments[j], options) +
                                               brute_force_directed(fragments[j], fragments[i], options)));
    }
  }
}

TEST_CASE("a class's first hit is the best over all positions and transformations") {
  const Dataset pictures = testing::figure_pictures(4, {2});
  const VocabularyOptions options{
      .edges = {.size = 48}, .chain = {12, 30}, .chamfer = {.points = 8}, .fragments = 4};
  const Vocabulary vocabulary = learn_vocabulary(pictures, options, {1});
  const cv::Mat3b picture = pictures.load(3).colour;
  const Edges edges = find_edges(picture, options.edges);
  const PictureMatch match = Matcher(vocabulary).match(picture);
  const std::vector<Transformation> transformations = options.chamfer.transformations();
  REQUIRE(match.classes.size() == 4);
  for (std::size_t v = 0; v < match.classes.size(); ++v) {
    const auto sum_of = [&](std::size_t t, cv::Point at) {
      return brute_force_sum(transformations[t].apply(vocabulary.classes[v].representative(), 8), at,
                             edges.points, options.chamfer);
    };
    int least = 1 << 16;
    for (std::size_t t = 0; t < transformations.size(); ++t) {
      for (int i = 0; i < 24 * 24; ++i) least = std::min(least, sum_of(t, {i % 24 * 2, i / 24 * 2}));
    }
    const Hit& hit = match.classes[v].hits[0];
    CHECK(sum_of(hit.transformation, {hit.x, hit.y}) == least);
    CHECK(hit.cost == least * kNoMatch / (8 * options.chamfer.ceiling()));
    CHECK(match.classes[v].at_home >= hit.cost);
  }
}

TEST_CASE("a mirrored fragment fits the mirrored picture, and direction tells dark from light") {
  cv::Mat3b picture(64, 64, cv::Vec3b::all(255));
  cv::fillConvexPoly(picture, std::vector<cv::Point>{{8, 8}, {40, 50}, {8, 56}}, cv::Scalar::all(0));
  const Dataset one{.records = {{}}, .load = [&](std::size_t) { return Frame{picture}; }};
  const Matcher matcher(learn_vocabulary(
      one,
      {.edges = {.size = 64}, .chain = {90, 90}, .chamfer = {.stride = 1, .scales = {1}}, .fragments = 1},
      {1}));
  cv::Mat3b mirrored;
  cv::flip(picture, mirrored, 1);
  CHECK(matcher.match(picture).classes[0].at_home < kNoMatch / 100);
  CHECK(matcher.match(mirrored).classes[0].at_home < kNoMatch / 12);
  CHECK(matcher.match(mirrored).classes[0].hits[0].transformation == 1);
  CHECK(matcher.match(cv::Mat3b(~picture)).classes[0].hits[0].cost > kNoMatch / 3);
}

}  // namespace roomlab::shapes
