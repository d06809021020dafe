#include "roomlab/recognise/fusion.hpp"

#include <doctest/doctest.h>

#include "roomlab/core/error.hpp"
#include "roomlab/recognise/degrade.hpp"
#include "roomlab/recognise/recogniser.hpp"

namespace roomlab::recognise {
namespace {

using learn::Matrix;

learn::Labelling alternating_scenes(int count) {
  learn::Labelling labelling{{"hall", "office"}};
  for (int i = 0; i < count; ++i) {
    labelling.labels.push_back(i % 2);
    labelling.folds.push_back(i % 5);
  }
  return labelling;
}

/// The exact posterior of a witness who sees the label, as -1 or 1, through unit noise.
Matrix witness(const learn::Labelling& labelling, Seed seed) {
  Random random(seed);
  Matrix posterior(static_cast<int>(labelling.labels.size()), 2);
  for (int i = 0; i < posterior.rows; ++i) {
    posterior(i, 1) = static_cast<float>(1 / (1 + std::exp(-2 * random.normal(2 * labelling.labels[i] - 1))));
    posterior(i, 0) = 1 - posterior(i, 1);
  }
  return posterior;
}

TEST_CASE("independent witnesses count in full, and one who is heard twice counts once") {
  const learn::Labelling labelling = alternating_scenes(3000);
  const std::vector parts{witness(labelling, Seed{1}), witness(labelling, Seed{2}),
                          witness(labelling, Seed{2})};
  const std::vector<float> weights = fit_fusion({"a", "b", "b again"}, parts, labelling).pool.weights;
  CHECK(std::abs(weights[0] - 1) < 0.12);
  CHECK(std::abs(weights[1] + weights[2] - 1) < 0.12);

  const double best_possible = 1 - std::erfc(1) / 2;
  const double accuracy =
      learn::hit_rate(fuse_out_of_fold(parts, labelling), labelling.labels, std::vector<float>(3000, 1));
  CHECK(std::abs(accuracy - best_possible) < 0.015);
}

TEST_CASE("a fold's fused scores do not depend on its own labels") {
  learn::Labelling labelling = alternating_scenes(200);
  const std::vector parts{witness(labelling, Seed{1})};
  const Matrix before = fuse_out_of_fold(parts, labelling);
  for (int i = 0; i < 200; i += 5) labelling.labels[i] = 1 - labelling.labels[i];
  const Matrix after = fuse_out_of_fold(parts, labelling);
  CHECK(before(5, 0) == after(5, 0));
  CHECK(before(6, 0) != after(6, 0));
}

TEST_CASE("parts are lined up by frame and scene, however those are ordered and spelled") {
  ScoreTable scores({"a", "b"}, {"living_room", "Hall"});
  scores.values = {0.1F, 0.9F, 0.7F, 0.3F};
  CHECK(posteriors_in(scores, {"b"}, {"hall", "Living Room"}).values == std::vector{0.3F, 0.7F});
  CHECK_THROWS_WITH_AS(posteriors_in(scores, {"b"}, {"hal"}), doctest::Contains("did you mean 'Hall'"),
                       InputError);
  scores.values[0] = -2;
  CHECK_THROWS_WITH_AS(posteriors_in(scores, {"b"}, {"hall"}), doctest::Contains("probabilities"),
                       InputError);
}

TEST_CASE("a belief outlasts one odd frame, and follows a lasting change") {
  std::vector<float> belief;
  for (int i = 0; i < 10; ++i) belief = updated_belief(belief, std::vector{0.9F, 0.1F});
  belief = updated_belief(belief, std::vector{0.1F, 0.9F});
  CHECK(belief[0] > 0.5);
  for (int i = 0; i < 7; ++i) belief = updated_belief(belief, std::vector{0.1F, 0.9F});
  CHECK(belief[1] > 0.9);
}

TEST_CASE("degrading knocks out the stated share, keeps the geometry and leaves the original alone") {
  const Frame frame{.colour = cv::Mat3b(240, 320, cv::Vec3b()),
                    .depth = cv::Mat1f(240, 320, 2.F),
                    .camera = {260, 260, 159.5F, 119.5F}};
  CHECK(cv::countNonZero(degraded(frame, {.missing_depth = 0.3F}, Seed{1}).depth) / 76800.0 ==
        doctest::Approx(0.7).epsilon(1e-3));
  CHECK(cv::countNonZero(degraded(frame, {.missing_depth = 1}, Seed{1}).depth) == 0);
  CHECK(cv::countNonZero(frame.depth) == 76800);
  const Frame narrow = degraded(frame, {.width = 0.5F, .resolution = 2}, {});
  CHECK(narrow.size() == cv::Size(320, 480));
  CHECK(narrow.camera == Camera{520, 520, 159.5F, 239.5F});
}

}  // namespace
}  // namespace roomlab::recognise
