#include "roomlab/recognise/search.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>

#include "roomlab/recognise/search_tuning.hpp"
#include "search_examples.hpp"

namespace roomlab::recognise {
namespace {

using Example = TellingObjects;
using Order = SearchOptions::Order;

Search search_with(Order order, double threshold) {
  return {scene::Inference(Example::model()), {.options = {.order = order, .threshold = threshold}}};
}

double bits_of(const std::vector<double>& belief) {
  double bits = 0;
  for (const double chance : belief) bits -= chance * std::log2(chance);
  return bits;
}

std::vector<RecordedFrame> recorded_frames(int count, Seed seed) {
  Random random(seed);
  std::vector<RecordedFrame> frames(count);
  for (int i = 0; i < count; ++i) {
    const int place = i % Example::kScenes;
    frames[i] = {place, -1, Example::random_frame(place, random), {.seed = seed.derive("frame", i)}};
  }
  return frames;
}

TEST_CASE("expected gain is the mean fall in entropy over both outputs (Eq. 21 and 23)") {
  const Search search = search_with(Order::gain, 0);
  CHECK(rc::check([&](std::uint64_t seed) {
    Random random({seed});
    SearchStart start{std::vector<double>(Example::kScenes)};
    for (double& weight : start.belief) weight = random.uniform(0.01, 1);
    start.belief = scene::normalised(start.belief);
    const int object = random.integer(0, Example::kObjects - 1);

    double fires = 0;
    for (int place = 0; place < Example::kScenes; ++place) {
      fires += start.belief[place] * std::lerp(0.02, 0.9, Example::chance(place, object));
    }
    const scene::ObjectSet searched = scene::ObjectSet{}.set(object);
    const double after = std::lerp(bits_of(search.belief(start, {}, searched)),
                                   bits_of(search.belief(start, Example::seeing(object), searched)), fires);
    RC_ASSERT(std::abs(search.expected_gain(object, start.belief) - (bits_of(start.belief) - after)) < 1e-9);
  }));
}

TEST_CASE("expected regret is what many weak detectors are found to win") {
  constexpr int kDetectors = 60;
  constexpr int kFrames = 5000;
  scene::Model model{.priors = {{"a", "b"},
                                std::vector<std::string>(kDetectors),
                                {2, scene::count_prior({}, kDetectors, {})}}};
  Random random({1});
  std::vector<std::array<double, 2>> fires;
  model.reliability.responses.thresholds = {0.5F};
  for (int s = 0; s < kDetectors; ++s) {
    std::vector<scene::Responses::Levels>& by_scene = model.reliability.responses.chances.emplace_back();
    for (const double p : fires.emplace_back(std::array{random.uniform(0.35, 0.65), 0.5}))
      by_scene.push_back({{1 - p, 1 - p}, {p, p}});
  }
  const Search search(scene::Inference(model), {});
  const SearchStart start{{0.7, 0.3}};

  double won = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    const std::size_t truth = random.weighted(start.belief);
    std::vector<Detection> found;
    for (int s = 0; s < kDetectors; ++s) {
      if (random.chance(fires[s][truth])) found.push_back({s, {}, 1});
    }
    const std::vector<double> belief = search.belief(start, found, scene::first_objects(kDetectors));
    won += (std::ranges::max(belief) - belief[0]) / kFrames;
  }
  CHECK(won > 0.05);
  CHECK(std::abs(search.expected_regret(start.belief, {}) - won) < 0.01);
  CHECK(search.expected_regret(start.belief, scene::first_objects(kDetectors)) == 0);
}

TEST_CASE("with no threshold, every order runs each detector once and ends at the full posterior") {
  const DetectorCosts costs = Example::equal_costs();
  const std::vector<Detection> frame = Example::seeing(2);
  for (const auto& [name, order] : SearchOptions::order_names()) {
    const Search search = search_with(order, 0);
    const SearchResult result = search.run(replay(frame, costs));
    CHECK(result.steps.size() == Example::kObjects);
    CHECK(result.searched.count() == Example::kObjects);
    CHECK(result.belief[2] == doctest::Approx(search.inference().posterior(frame)[2]));
  }
}

TEST_CASE("a skipped detector is never called, and the door is never worth running") {
  std::vector<int> called;
  const auto run = [&](int object) {
    called.push_back(object);
    return object == 3 ? Example::seeing(3) : std::vector<Detection>{};
  };
  const Detectors detectors{run, [](int) { return 1.0; }};

  search_with(Order::gain, 0.2).run(detectors, {.belief = {0.2, 0.2, 0.2, 0.4}});
  CHECK(called == std::vector{3});
  called.clear();
  search_with(Order::gain, 1e-6).run(detectors);
  CHECK(std::ranges::count(called, Example::kDoor) == 0);
  CHECK(called.size() == 4);
}

TEST_CASE("of equally telling detectors, the cheapest runs first") {
  const DetectorCosts costs{{400, 300, 100, 200, 1}, {0, 0, 0, 0, 0}};
  CHECK(search_with(Order::gain_per_cost, 0.01).run(replay({}, costs)).steps.front().object == 2);
}

TEST_CASE("traces tell what a search with any threshold really does") {
  const std::vector<RecordedFrame> frames = recorded_frames(200, {1});
  const scene::ByFold<scene::Inference> inference{scene::Inference(Example::model())};
  const SearchPlan plan{.options = {.order = Order::gain, .threshold = 0.15},
                        .costs = Example::equal_costs()};

  double right = 0;
  double steps = 0;
  for (const RecordedFrame& frame : frames) {
    const SearchResult result = Search(inference.overall, plan).run(replay(frame.detections, plan.costs));
    right += std::ranges::max_element(result.belief) - result.belief.begin() == frame.scene ? 1 : 0;
    steps += static_cast<double>(result.steps.size());
  }
  const OperatingPoint point = SearchTraces(inference, plan, frames).at(0.15);
  CHECK(point.accuracy == doctest::Approx(right / 200));
  CHECK(point.detectors == doctest::Approx(steps / 200));
  CHECK(point.cost == doctest::Approx(steps / 1000));
}

TEST_CASE("a plan keeps its promise on new frames, and puts the door last") {
  const scene::ByFold<scene::Inference> inference{scene::Inference(Example::model())};
  const SearchPlan plan =
      plan_search(inference, recorded_frames(800, {2}), Example::equal_costs(), {.max_loss = 0.02});
  CHECK(plan.fixed_order.back() == Example::kDoor);

  const SearchTraces traces(inference, plan, recorded_frames(2000, {3}));
  CHECK(traces.at(plan.options.threshold).detectors < 3.5);
  CHECK(traces.at(plan.options.threshold).accuracy > traces.at(0).accuracy - 0.03);
}

TEST_CASE("among very many detectors, the fixed order still starts with those that tell") {
  constexpr int kMany = 60;
  scene::Model model = Example::model();
  for (int s = Example::kObjects; s < kMany; ++s) {
    model.priors.objects.push_back(std::to_string(s));
    for (scene::ObjectPrior& prior : model.priors.given_scene) prior.tree.push_back({s, -1, {0.5, 0.5}});
  }
  model.reliability.responses.chances.resize(kMany, model.reliability.responses.chances.front());
  // The telling objects change places with the last four.
  const auto moved = [](int s) {
    return s < Example::kScenes || s >= kMany - Example::kScenes ? kMany - 1 - s : s;
  };
  for (scene::ObjectPrior& prior : model.priors.given_scene) {
    for (scene::ObjectPrior::Node& node : prior.tree) node.object = moved(node.object);
  }
  std::vector<RecordedFrame> frames = recorded_frames(200, {2});
  for (RecordedFrame& frame : frames) {
    for (Detection& detection : frame.detections) detection.object = moved(detection.object);
  }
  const std::vector<int> order =
      plan_search({scene::Inference(model)}, frames, {}, {.max_loss = std::nullopt}).fixed_order;
  CHECK(std::set(order.begin(), order.end()).size() == kMany);
  CHECK(std::set(order.begin(), order.begin() + 4) == std::set{56, 57, 58, 59});
}

}  // namespace
}  // namespace roomlab::recognise
