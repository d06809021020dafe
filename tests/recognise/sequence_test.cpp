#include "roomlab/recognise/sequence.hpp"

#include <doctest/doctest.h>

#include <string>

#include "roomlab/core/error.hpp"
#include "search_examples.hpp"

namespace roomlab::recognise {
namespace {

/// Each letter of `seen` is a frame: the digit of the object that it shows, or '.'. The result has
/// the digit of the scene believed after it, or '?' for undefined.
std::string answers_to(const std::string& seen, const SequenceOptions& options, double threshold = 0.02) {
  const DetectorCosts costs = TellingObjects::equal_costs();
  PlaceTracker tracker(scene::Inference(TellingObjects::model()), {.options = {.threshold = threshold}},
                       options);
  std::string answers;
  for (const char letter : seen) {
    const std::vector<Detection> frame =
        letter == '.' ? std::vector<Detection>{} : TellingObjects::seeing(letter - '0');
    const PlaceEstimate estimate = tracker.update(replay(frame, costs));
    const auto best = std::ranges::max_element(estimate.belief) - estimate.belief.begin();
    answers += estimate.defined ? static_cast<char>('0' + best) : '?';
  }
  return answers;
}

TEST_CASE("the paper's rule needs an object in 8 of the last 10 frames") {
  CHECK(answers_to("11.111.111....", SequenceOptions::paper()) == "?????????1????");
  CHECK(answers_to("2222222222....", SequenceOptions::paper()) == "???????22222??");
  CHECK(answers_to("0.0.0.0.0.0.0.", SequenceOptions::paper()) == "??????????????");
}

TEST_CASE("a confirmed object is still looked for when no detector promises enough") {
  CHECK(answers_to(std::string(20, '2'), SequenceOptions::paper(), 0.3) == "???????2222222222222");
}

TEST_CASE("the filter waits for evidence, rides out a false alarm and follows a change of room") {
  const std::string answers = answers_to("..00000030000.0022222222", {.frame_weight = 0.3});
  CHECK(answers.starts_with("??"));
  CHECK(answers.substr(3, 13) == std::string(13, '0'));
  CHECK(answers.ends_with("2222"));
}

TEST_CASE("a rule that can never be met is refused") {
  CHECK_THROWS_AS(answers_to("", {.sightings = 5, .window = 4}), InputError);
}

}  // namespace
}  // namespace roomlab::recognise
