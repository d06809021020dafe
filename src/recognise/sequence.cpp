#include "roomlab/recognise/sequence.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>

#include "roomlab/core/error.hpp"

namespace roomlab::recognise {
namespace {

using Rule = SequenceOptions::Rule;

/// The start of each search is the belief so far, which counts in full.
SearchPlan for_sequences(SearchPlan plan, const SequenceOptions& options) {
  plan.start_weight = 1;
  if (options.rule == Rule::filter) plan.object_weight *= options.frame_weight;
  return plan;
}

}  // namespace

void SequenceOptions::describe(OptionList& list) {
  list.choice("rule", rule, {{"filter", Rule::filter}, {"persistence", Rule::persistence}},
              "A Bayes filter, or the paper's rule that an object must be seen in most recent frames.");
  list.add("switch_chance", switch_chance, "Filter: the chance of entering another room between two frames.")
      .within(1e-6, 1);
  list.add("frame_weight", frame_weight, "Filter: what a frame's evidence is worth, as neighbours repeat it.")
      .within(1e-3, 1);
  list.add("empty_weight", empty_weight,
           "Filter: the share of that left to a frame in which nothing is seen.")
      .within(0, 1);
  list.add("min_confidence", min_confidence, "Filter: below this belief, the place is undefined.")
      .within(0, 1);
  list.add("sightings", sightings, "Persistence: the frames of the window that must show an object.")
      .within(1, 1000);
  list.add("window", window, "Persistence: how many frames are remembered.").within(1, 1000);
}

PlaceTracker::PlaceTracker(scene::Inference inference, SearchPlan plan, const SequenceOptions& options)
    : options_(options),
      search_(std::move(inference), for_sequences(std::move(plan), options)),
      belief_(search_.belief({}, {}, {})) {
  if (options.sightings > options.window) {
    throw InputError("sightings = {} cannot be reached with window = {}", options.sightings, options.window);
  }
}

PlaceEstimate PlaceTracker::update(const Detectors& detectors, Seed seed) {
  PlaceEstimate estimate = options_.rule == Rule::filter ? filter(detectors, seed) : persist(detectors, seed);
  belief_ = estimate.belief;
  return estimate;
}

// While the belief is firm no detector promises much, and few run. The chance of a switch wears it
// down from frame to frame, so the search always resumes.
PlaceEstimate PlaceTracker::filter(const Detectors& detectors, Seed seed) const {
  std::vector<double> predicted = belief_;
  const double flat = 1.0 / static_cast<double>(predicted.size());
  for (double& chance : predicted) chance = std::lerp(chance, flat, options_.switch_chance);

  const SearchResult result = search_.run(detectors, {.belief = predicted, .seed = seed});
  // A robot may face a bare wall for seconds, which must not argue, frame after frame, for the barest scene.
  const double weight = search_.inference().sees_something(result.detections) ? 1 : options_.empty_weight;
  std::vector<double> logs(predicted.size());
  for (std::size_t i = 0; i < logs.size(); ++i) {
    logs[i] = std::lerp(std::log(predicted[i]), scene::bounded_log(result.belief[i]), weight);
  }
  const std::vector<double> belief = scene::from_logs(logs);
  return {belief, std::ranges::max(belief) >= options_.min_confidence, result};
}

PlaceEstimate PlaceTracker::persist(const Detectors& detectors, Seed seed) {
  // An object can only be confirmed if it keeps being looked for, until it is missed too often.
  scene::ObjectSet followed;
  for (const auto& frame : recent_ | std::views::take(options_.window - options_.sightings + 1)) {
    for (const Detection& detection : frame) followed.set(detection.object);
  }
  const SearchResult result = search_.run(detectors, {belief_, followed, seed});

  const scene::Inference& inference = search_.inference();
  std::ranges::copy_if(result.detections, std::back_inserter(recent_.emplace_front()),
                       [&](const Detection& detection) { return inference.sees_something({&detection, 1}); });
  if (std::ssize(recent_) > options_.window) recent_.pop_back();

  scene::ObjectSet confirmed;
  std::vector<Detection> evidence;
  for (int object = 0; object < std::ssize(inference.objects()); ++object) {
    const auto is_it = [object](const Detection& detection) { return detection.object == object; };
    const auto shows_it = [&](const std::vector<Detection>& frame) {
      return std::ranges::any_of(frame, is_it);
    };
    if (std::ranges::count_if(recent_, shows_it) < options_.sightings) continue;
    confirmed.set(object);
    std::ranges::copy_if(*std::ranges::find_if(recent_, shows_it), std::back_inserter(evidence), is_it);
  }
  return {search_.belief({.seed = seed}, evidence, confirmed), confirmed.any(), result};
}

}  // namespace roomlab::recognise
