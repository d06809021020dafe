#include "roomlab/scene/inference.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>

#include "examples.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::scene {
namespace {

using Method = InferenceOptions::Method;
constexpr std::size_t kObjects = 4;

/// A random model and frame. Detections fall on three places, so that some share a window.
struct Example {
  Model model;
  ObjectSet searched;
  std::vector<Detection> detections;

  Example(std::uint64_t seed, Method method) {
    Random random({seed});
    model = arbitrary_model(kObjects, static_cast<PriorOptions::Form>(random.index(3)), random);
    model.options.method = method;
    searched = random.chance(0.5) ? first_objects(kObjects) : ObjectSet(random.index(16));
    for (int i = random.integer(0, 6); i > 0; --i) {
      const Detection detection{random.integer(0, kObjects - 1),
                                {20.0F * random.integer(0, 2), 0, 10, 10},
                                static_cast<float>(random.uniform())};
      if (searched[detection.object]) detections.push_back(detection);
    }
  }

  std::vector<double> posterior() const { return Inference(model).posterior(detections, searched); }
};

/// The inner sum of Eq. 8, over every output of every window.
double chance_by_enumeration(const Example& example, const ObjectSet& present,
                             std::span<const Window> windows, const std::vector<double>& absent) {
  if (windows.empty()) {
    double chance = 1;
    for (std::size_t s = 0; s < kObjects; ++s) {
      if (example.searched[s]) chance *= present[s] ? 1 - absent[s] : absent[s];
    }
    return chance;
  }
  double nothing = 1;
  double total = 0;
  for (const auto& [output, probability] : windows.front().outputs) {
    std::vector<double> after = absent;
    for (std::size_t s = 0; s < kObjects; ++s)
      after[s] *= 1 - example.model.reliability.errors.shows[output][s];
    total += probability * chance_by_enumeration(example, present, windows.subspan(1), after);
    nothing -= probability;
  }
  return total + nothing * chance_by_enumeration(example, present, windows.subspan(1), absent);
}

std::vector<double> equation_8(const Example& example) {
  std::vector<double> absent = example.model.reliability.errors.missed;
  for (double& chance : absent) chance = 1 - chance;
  std::vector<double> posterior(3);
  for (unsigned set = 0; set < 16; ++set) {
    if ((set & ~example.searched.to_ulong()) != 0) continue;
    std::vector<double> given_objects(3);
    for (int scene = 0; scene < 3; ++scene) {
      given_objects[scene] = example.model.priors.given_scene[scene].probability(set, example.searched);
    }
    const double chance =
        chance_by_enumeration(example, set, join_windows(example.detections, 0.25F), absent);
    for (int scene = 0; scene < 3; ++scene) posterior[scene] += normalised(given_objects)[scene] * chance;
  }
  return posterior;
}

std::vector<double> bayes_rule(const Example& example) {
  const Responses& responses = example.model.reliability.responses;
  std::vector<double> weights(3);
  for (int scene = 0; scene < 3; ++scene) {
    for (unsigned set = 0; set < 16; ++set) {
      double term = example.model.priors.given_scene[scene].probability(set, 0b1111);
      for (int s = 0; s < 4; ++s) {
        const int level = responses.levels(example.detections, 4)[s];
        if (example.searched[s]) term *= responses.chances[s][scene][level][set >> s & 1];
      }
      weights[scene] += term;
    }
  }
  return normalised(weights);
}

double largest_gap(const std::vector<double>& a, const std::vector<double>& b) {
  double gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) gap = std::max(gap, std::abs(a[i] - b[i]));
  return gap;
}

TEST_CASE("exact inference equals enumeration") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Example example(seed, Method::exact);
    RC_ASSERT(largest_gap(example.posterior(), equation_8(example)) < 1e-10);
  }));
}

TEST_CASE("soft evidence equals Bayes' rule over every configuration") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Example example(seed, Method::likelihood);
    RC_ASSERT(largest_gap(example.posterior(), bayes_rule(example)) < 1e-10);
  }));
}

TEST_CASE("the sampler converges to exact inference") {
  const auto mean_error = [](int samples) {
    double total = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Example example(seed, Method::sampled);
      example.model.options.outer_samples = samples;
      example.model.options.inner_samples = samples / 10;
      total += largest_gap(example.posterior(), Example(seed, Method::exact).posterior());
    }
    return total / 20;
  };
  CHECK(mean_error(30000) < 0.004);
  CHECK(mean_error(30000) < mean_error(300) / 5);
}

TEST_CASE("an empty frame is evidence by default, and flat in the paper") {
  Random random({3});
  Model model = arbitrary_model(kObjects, PriorOptions::Form::joint, random);
  const std::vector flat(3, 1.0 / 3);
  CHECK(largest_gap(Inference(model).posterior({}), flat) > 0.05);
  model.options = InferenceOptions::paper();
  CHECK(Inference(model).posterior({}) == flat);
}

TEST_CASE("a model's leaning is divided out of its posterior") {
  Example example(5, Method::exact);
  example.searched = first_objects(kObjects);
  example.model.leaning = example.posterior();
  CHECK(largest_gap(example.posterior(), std::vector(3, 1.0 / 3)) < 1e-10);
}

TEST_CASE("exact inference refuses too many objects") {
  Random random({4});
  Model model = arbitrary_model(kMaxExactObjects + 1, PriorOptions::Form::tree, random);
  model.options.method = Method::exact;
  CHECK_THROWS_WITH_AS(Inference{model}, doctest::Contains("at most 16"), InputError);
}

}  // namespace
}  // namespace roomlab::scene
