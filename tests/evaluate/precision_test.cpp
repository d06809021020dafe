#include "roomlab/evaluate/precision.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

namespace roomlab::evaluate {
namespace {

Box square_at(float x) { return {x, 0, 10, 10}; }

TEST_CASE("average precision matches a worked example") {
  // Four boxes. In order of probability: hit, duplicate, miss, hit, hit. One box is never found.
  const std::vector<Record> records{{.annotations = {{0, square_at(0)}, {0, square_at(50)}}},
                                    {.annotations = {{0, square_at(0)}, {0, square_at(50)}}}};
  const std::vector<std::vector<Detection>> detections{
      {{0, square_at(1), 0.8F}, {0, square_at(0), 0.9F}, {0, square_at(52), 0.5F}},
      {{0, square_at(4), 0.7F}, {0, square_at(50), 0.6F}, {1, square_at(0), 1}}};

  const PrecisionRecall curve = detection_curve(detections, records, 0);
  CHECK(curve.recall == std::vector{0.25, 0.25, 0.25, 0.5, 0.75});
  CHECK(curve.interpolated_area() == doctest::Approx((1 + 0.6 + 0.6) / 4));
  CHECK(curve.area() == doctest::Approx((1 + 0.5 + 0.6) / 4));
  CHECK(std::isnan(detection_curve(detections, records, 1).interpolated_area()));
}

TEST_CASE("an ignored box is neither a miss nor the cause of a false alarm") {
  const std::vector<Record> records{{.annotations = {{0, square_at(0)}, {0, {50, 0, 40, 40}, true}}}};
  const std::vector<std::vector<Detection>> detections{
      {{0, square_at(55), 0.9F}, {0, square_at(70), 0.8F}, {0, square_at(0), 0.1F}}};
  CHECK(detection_curve(detections, records, 0).interpolated_area() == 1);
}

double ranking_average_precision(const std::vector<Retrieved>& items) {
  return precision_recall(items, std::ranges::count_if(items, &Retrieved::relevant)).area();
}

TEST_CASE("a ranking of ties scores its share of relevant items") {
  CHECK(ranking_average_precision({{1, true}, {1, false}, {1, false}, {1, false}}) == 0.25);
}

TEST_CASE("ranking AP is the mean precision at each relevant item") {
  CHECK(rc::check([](const std::vector<std::pair<std::uint8_t, bool>>& drawn) {
    std::vector<Retrieved> items;
    items.reserve(drawn.size());
    for (const auto& [score, relevant] : drawn) items.push_back({static_cast<float>(score % 8), relevant});
    RC_PRE(std::ranges::any_of(items, &Retrieved::relevant));

    std::vector<double> precisions;
    for (const Retrieved& item : items) {
      if (!item.relevant) continue;
      std::vector<double> above;
      for (const Retrieved& other : items) {
        if (other.score >= item.score) above.push_back(other.relevant ? 1 : 0);
      }
      precisions.push_back(mean_of_defined(above));
    }
    RC_ASSERT(std::abs(ranking_average_precision(items) - mean_of_defined(precisions)) < 1e-9);
  }));
}

}  // namespace
}  // namespace roomlab::evaluate
