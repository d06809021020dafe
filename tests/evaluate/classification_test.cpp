#include "roomlab/evaluate/classification.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "roomlab/core/error.hpp"
#include "roomlab/evaluate/uncertainty.hpp"

namespace roomlab::evaluate {
namespace {

/// Rooms of class 0, of which the first `right` are answered correctly in every frame.
std::vector<Outcome> rooms_answered(int rooms, int right, int frames) {
  std::vector<Outcome> outcomes;
  for (int room = 0; room < rooms; ++room) {
    outcomes.insert(outcomes.end(), frames, {0, room < right ? 0 : 1, 1, std::to_string(room)});
  }
  return outcomes;
}

TEST_CASE("mean class accuracy weighs classes equally and skips those with no items") {
  const std::vector<Outcome> outcomes{{0, 0}, {0, 0}, {0, 0}, {0, 2}, {1, 0}};
  CHECK(Confusion(3, outcomes).mean_class_accuracy() == 0.375);
  CHECK(std::isnan(Confusion(2).mean_class_accuracy()));
}

TEST_CASE("one confident frame outweighs two doubtful ones in its room") {
  ScoreTable scores({"a", "b", "c"}, {"kitchen", "office"});
  scores.values = {0.4F, 0.6F, 0.4F, 0.6F, 0.9F, 0.1F};
  const std::vector<Record> records(3, {.room = "r", .scene = 0});

  CHECK(Confusion(2, frame_outcomes(scores, records)).rate(0, 0) == doctest::Approx(1.0 / 3));
  const std::vector<Outcome> rooms = room_outcomes(scores, records);
  REQUIRE(rooms.size() == 1);
  CHECK(rooms[0].predicted == 0);
  CHECK(rooms[0].confidence == doctest::Approx(0.144 / (0.144 + 0.036)));
}

TEST_CASE("calibration error matches a worked example") {
  const std::vector<Outcome> outcomes{{0, 0, 1.0F}, {0, 1, 0.92F}, {0, 0, 0.55F}, {0, 0, 0.55F}};
  CHECK(expected_calibration_error(outcomes) == doctest::Approx(0.5 * 0.46 + 0.5 * 0.45));
}

TEST_CASE("the interval is the binomial one, and repeating a room's frames does not narrow it") {
  const double half_width = 1.96 * std::sqrt(0.7 * 0.3 / 200);
  for (const int frames : {1, 5}) {
    const Estimate accuracy = bootstrap_confusion(rooms_answered(200, 140, frames), 2).accuracy;
    CHECK(accuracy.value == doctest::Approx(0.7));
    CHECK(std::abs(accuracy.low - (0.7 - half_width)) < 0.01);
    CHECK(std::abs(accuracy.high - (0.7 + half_width)) < 0.01);
  }
}

TEST_CASE("the paired test is the sign test when rooms are alike") {
  const Comparison five_wins = compare_paired(rooms_answered(20, 15, 3), rooms_answered(20, 10, 3), 2);
  CHECK(five_wins.difference.value == doctest::Approx(0.25));
  CHECK(five_wins.difference.low > 0);
  CHECK(std::abs(five_wins.p_value - 2.0 / 32) < 0.01);

  CHECK(compare_paired(rooms_answered(20, 10, 3), rooms_answered(20, 10, 3), 2).p_value == 1);
  CHECK_THROWS_AS(compare_paired(rooms_answered(2, 1, 1), rooms_answered(3, 1, 1), 2), InputError);
}

}  // namespace
}  // namespace roomlab::evaluate
