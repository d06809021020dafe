#include <doctest/doctest.h>

#include <cmath>

#include "roomlab/core/seed.hpp"
#include "roomlab/scene/held_out.hpp"

namespace roomlab::scene {
namespace {

constexpr int kBed = 0;
constexpr int kSofa = 1;

/// A "bed" window shows a bed 6 times in 10 and a sofa 3 times. One bed in 5 frames goes unseen.
std::vector<Trial> bed_trials(bool with_boxes) {
  Random random({1});
  std::vector<Trial> trials(6000);
  for (Trial& trial : trials) {
    for (int i = random.integer(0, 2); i > 0; --i) {
      const Box place{20.0F * i, 0, 10, 10};
      trial.detections.push_back({kBed, place, 1});
      const int shown = static_cast<int>(random.weighted(std::vector{0.6, 0.3, 0.1}));
      if (shown <= kSofa) trial.boxes.push_back({shown, place});
    }
    if (random.chance(0.2)) trial.boxes.push_back({kBed, {0, 50, 10, 10}});
    for (const Annotation& box : trial.boxes) trial.present.set(box.object);
    if (!with_boxes) trial.boxes.clear();
  }
  return trials;
}

TEST_CASE("error tables recover the true rates, from boxes and from tags alone") {
  for (const bool with_boxes : {true, false}) {
    const ErrorTable table = count_errors(bed_trials(with_boxes), 2, {});
    CHECK(std::abs(table.shows[kBed][kBed] - 0.6) < 0.025);
    CHECK(std::abs(table.shows[kBed][kSofa] - 0.3) < 0.025);
    CHECK(std::abs(table.missed[kBed] - 0.2) < 0.025);
    CHECK(table.missed[kSofa] < 0.01);
  }
}

TEST_CASE("the general form has no confusions") {
  const ErrorTable table = count_errors(bed_trials(true), 2, {.form = ErrorTableOptions::Form::general});
  CHECK(std::abs(table.shows[kBed][kBed] - 0.6) < 0.025);
  CHECK(table.shows[kBed][kSofa] == 0);
}

TEST_CASE("detectors that fire on one place share a window") {
  const std::vector<Detection> detections{{kBed, {0, 0, 10, 10}, 0.75F},
                                          {kSofa, {1, 0, 10, 10}, 0.5F},
                                          {kSofa, {50, 0, 10, 10}, 0.25F},
                                          {kSofa, {90, 0, 10, 10}, 0.1F}};
  const std::vector<Window> windows = join_windows(detections, 0.2F);
  REQUIRE(windows.size() == 2);
  CHECK(windows[0].outputs.at(0).probability == doctest::Approx(12.0 / 17));
  CHECK(windows[0].outputs.at(1).probability == doctest::Approx(4.0 / 17));
  CHECK(windows[1].outputs.at(0).probability == doctest::Approx(4.0 / 7));
}

TEST_CASE("responses are counted by scene, and a scene never seen with the object borrows from the rest") {
  std::vector<Trial> trials;
  const auto add = [&](int count, int scene, bool present, float best) {
    trials.insert(trials.end(), count, {scene, present ? 1U : 0U, {}, {{kBed, {}, best}}});
  };
  add(800, 0, true, 0.9F);
  add(200, 0, true, 0.1F);
  add(1000, 0, false, 0.1F);
  add(400, 1, false, 0.9F);
  add(600, 1, false, 0.1F);

  const ObjectPrior usually = count_prior(std::vector<ObjectSet>(8, 1), 1, {});
  const Priors priors{{"bedroom", "living room"}, {"bed"}, {usually, usually}};
  ResponseOptions options = ResponseOptions::paper();
  options.thresholds = {0.5F};
  options.pooling = 20;
  Responses responses = count_responses(trials, priors, options);
  const auto fires = [&](int scene, int state) { return responses.chances[kBed][scene][1][state]; };
  CHECK(std::abs(fires(0, 1) - 0.8) < 0.01);
  CHECK(fires(0, 0) < 0.01);
  CHECK(std::abs(fires(1, 0) - 0.4) < 0.01);
  CHECK(std::abs(fires(1, 1) - 0.8) < 0.01);

  // The tags put a bed in 9 of 10 bedrooms, but it is in view in half, so the detector fires in 4 of 10.
  options.tag_weight = 1;
  responses = count_responses(trials, priors, options);
  CHECK(std::abs(std::lerp(fires(0, 0), fires(0, 1), usually.marginal(kBed)) - 0.4) < 0.01);
}

TEST_CASE("the correction stops two copies of one detector from counting twice") {
  Random random({2});
  std::vector<Trial> trials(4000);
  for (Trial& trial : trials) {
    trial.scene = random.integer(0, 1);
    if (random.chance(trial.scene == 0 ? 0.8 : 0.2)) trial.detections = {{0, {}, 0.9F}, {1, {}, 0.9F}};
  }
  const ObjectPrior even = count_prior({}, 2, {});
  const Priors priors{{"a", "b"}, {"bed", "copy"}, {even, even}};
  const auto posterior = [&](std::optional<double> ridge, const ObjectSet& searched) {
    const Model model{priors, count_reliability(trials, priors, {.ridge = ridge}).overall};
    return Inference(model).posterior(std::vector<Detection>{{0, {}, 0.9F}, {1, {}, 0.9F}}, searched)[0];
  };
  CHECK(posterior(std::nullopt, 0b11) > 0.92);
  CHECK(std::abs(posterior(0.5, 0b11) - 0.8) < 0.02);
  CHECK(posterior(0.5, 0b00) == doctest::Approx(0.5));
}

TEST_CASE("a fold's tables know nothing of its own frames") {
  std::vector<Trial> trials(
      100,
      {.present = 1, .boxes = {{kBed, {0, 0, 9, 9}}}, .detections = {{kBed, {0, 0, 9, 9}, 1}}, .fold = 0});
  trials.resize(200, {.detections = {{kBed, {0, 0, 9, 9}, 1}}, .fold = 1});
  const ByFold<Reliability> tables =
      count_reliability(trials, {{"a"}, {"bed"}, {count_prior({}, 1, {})}}, {});
  CHECK(tables[0].errors.shows[kBed][kBed] < 0.01);
  CHECK(tables[1].errors.shows[kBed][kBed] > 0.99);
  CHECK(tables[-1].errors.shows[kBed][kBed] == doctest::Approx(0.5));
}

}  // namespace
}  // namespace roomlab::scene
