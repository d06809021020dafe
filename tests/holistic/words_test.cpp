#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "roomlab/core/error.hpp"
#include "roomlab/holistic/topics.hpp"
#include "roomlab/holistic/vocabulary.hpp"

namespace roomlab::holistic {
namespace {

using learn::Matrix;

Matrix normal_points(int rows, int columns, Random& random) {
  Matrix points(rows, columns);
  for (float& value : points.values) value = static_cast<float>(random.normal());
  return points;
}

double distance_between(std::span<const float> a, std::span<const float> b) {
  return cv::norm(std::vector(a.begin(), a.end()), std::vector(b.begin(), b.end()));
}

TEST_CASE("no centre is nearer than the one that is found") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(Seed{seed});
    const Matrix points = normal_points(20, random.integer(1, 40), random);
    const Matrix centres = normal_points(random.integer(1, 70), points.columns, random);
    const std::vector<int> nearest = nearest_centres(points, centres);
    for (int i = 0; i < points.rows; ++i) {
      const double found = std::pow(distance_between(points.row(i), centres.row(nearest[i])), 2);
      for (int k = 0; k < centres.rows; ++k) {
        RC_ASSERT(found <= std::pow(distance_between(points.row(i), centres.row(k)), 2) + 1e-4);
      }
    }
  }));
}

TEST_CASE("k-means finds distant clusters with their variances and shares") {
  Random random(Seed{1});
  Matrix points = normal_points(4000, 2, random);
  for (int i = 0; i < points.rows; ++i) points(i, 0) += 100.F * std::min(i % 4, 2);
  const Clusters clusters = k_means(points, 3, Seed{2});
  std::set<int> found;
  for (int k = 0; k < 3; ++k) {
    const int which = cvRound(clusters.centres(k, 0) / 100);
    found.insert(which);
    CHECK(std::abs(clusters.centres(k, 0) - 100 * which) < 0.15);
    CHECK(std::abs(clusters.variances(k, 1) - 1) < 0.15);
    CHECK(clusters.shares[k] == (which == 2 ? 0.5F : 0.25F));
  }
  CHECK(found.size() == 3);
}

TEST_CASE("k-means copes with more clusters than distinct points") {
  const Clusters clusters = k_means(Matrix(5, 3, 7), 8, Seed{});
  CHECK(clusters.centres == Matrix(8, 3, 7));
  CHECK(clusters.variances == Matrix(8, 3, 0));
}

TEST_CASE("principal components are OpenCV's, up to sign and scale") {
  Random random(Seed{1});
  Matrix points = multiply(normal_points(500, 6, random), normal_points(6, 6, random));
  for (float& value : points.values) value += 5;
  const cv::Mat1f data(points.rows, points.columns, points.values.data());
  const cv::PCA reference(data, cv::noArray(), cv::PCA::DATA_AS_ROW, 3);
  const cv::Mat1f expected = reference.project(data);
  const Matrix plain = principal_components(points, 3, 0).apply(points);
  const Matrix white = principal_components(points, 3, 1).apply(points);
  for (int k = 0; k < 3; ++k) {
    const double size = std::abs(expected(7, k));
    CHECK(std::abs(plain(7, k)) ==
          doctest::Approx(size / std::sqrt(cv::sum(reference.eigenvalues)[0])).epsilon(1e-3));
    CHECK(std::abs(white(7, k)) ==
          doctest::Approx(size / std::sqrt(3 * reference.eigenvalues.at<float>(k))).epsilon(1e-3));
  }
}

TEST_CASE("pLSA recovers two topics, and the mixture of a new picture") {
  const auto bag = [](float share) { return std::vector{share * 30, share * 70, (1 - share) * 100, 0.F}; };
  Matrix counts(11, 4);
  for (int i = 0; i < counts.rows; ++i)
    std::ranges::copy(bag(static_cast<float>(i) / 10), counts.row(i).begin());
  const TopicOptions options{.topics = 2, .iterations = 300};
  const Matrix topics = learn_topics(counts, options, Seed{1});
  const int first = topics(0, 0) > topics(1, 0) ? 0 : 1;
  CHECK(std::abs(topics(first, 1) - 0.7) < 0.01);
  CHECK(topics(1 - first, 2) > 0.99);
  CHECK(std::abs(fold_in(Matrix(bag(0.25F)), topics, options)(0, first) - 0.25) < 0.01);
  CHECK(fold_in(Matrix(1, 4), topics, options) == Matrix(1, 2, 0.5F));
  CHECK_THROWS_AS(fold_in(Matrix(1, 4, -1), topics, options), InputError);
}

}  // namespace
}  // namespace roomlab::holistic
