#include "roomlab/scene/priors.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "examples.hpp"

namespace roomlab::scene {
namespace {

using Form = PriorOptions::Form;

TEST_CASE("priors are the smoothed counts") {
  const std::vector<ObjectSet> photos{0b11, 0b11, 0b11, 0b00, 0b00, 0b01};
  const ObjectPrior independent = count_prior(photos, 2, {Form::independent});
  CHECK(independent.marginal(0) == doctest::Approx(5.0 / 8));
  CHECK(independent.probability(0b10, 0b11) == doctest::Approx(3.0 / 8 * 4.0 / 8));

  const ObjectPrior joint = count_prior(photos, 2, {.form = Form::joint, .backoff = 2});
  CHECK(joint.probability(0b11, 0b11) == doctest::Approx((3 + 2 * 5.0 / 8 * 4.0 / 8) / 8));
  CHECK(joint.probability(0b10, 0b11) == doctest::Approx(2 * 3.0 / 8 * 4.0 / 8 / 8));
}

TEST_CASE("a scene with no photos gives every configuration the same chance") {
  for (const Form form : {Form::joint, Form::independent, Form::tree}) {
    CHECK(count_prior({}, 3, {form}).probability(0b101, 0b111) == doctest::Approx(0.125));
  }
}

TEST_CASE("the tree recovers a chain") {
  Random random({1});
  const ObjectPrior prior = count_prior(chained_photos(5000, 6, random), 6, {Form::tree});
  for (const ObjectPrior::Node& node : prior.tree) CHECK(node.parent == node.object - 1);
}

TEST_CASE("each form sums to one, and its samples and marginals follow it") {
  constexpr int kSamples = 40000;
  for (const Form form : {Form::joint, Form::independent, Form::tree}) {
    Random random({2});
    const ObjectPrior prior = count_prior(chained_photos(50, 4, random), 4, {form});
    std::vector<double> drawn(16);
    for (int i = 0; i < kSamples; ++i) drawn[prior.sample(random).to_ulong()] += 1.0 / kSamples;

    double total = 0;
    double with_third = 0;
    for (unsigned set = 0; set < 16; ++set) {
      const double chance = prior.probability(set, 0b1111);
      CHECK(std::abs(drawn[set] - chance) < 0.01);
      total += chance;
      with_third += (set & 0b100) != 0 ? chance : 0;
    }
    CHECK(total == doctest::Approx(1));
    CHECK(prior.marginal(2) == doctest::Approx(with_third));
  }
}

TEST_CASE("soft evidence on the most objects neither overflows nor underflows") {
  const ObjectPrior prior = count_prior({}, kMaxObjects, {Form::tree});
  CHECK(prior.log_mean_product(std::vector(kMaxObjects, 1999.0)) == doctest::Approx(256 * std::log(1000)));
}

}  // namespace
}  // namespace roomlab::scene
