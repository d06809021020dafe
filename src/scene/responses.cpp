#include "roomlab/scene/responses.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::scene {
namespace {

using Levels = Responses::Levels;

/// Counts one frame, spread over the levels near its own.
void add_blurred(Levels& counts, int level, int state, double blur) {
  std::vector<double> weights(counts.size());
  double total = 0;
  for (int other = 0; other < std::ssize(counts); ++other) {
    total += weights[other] = other == level ? 1 : std::exp(-0.5 * std::pow((other - level) / blur, 2));
  }
  for (std::size_t other = 0; other < counts.size(); ++other) counts[other][state] += weights[other] / total;
}

/// The frequencies of the counts, after `strength` imaginary frames that follow `expected`.
Levels shrunk_toward(const Levels& expected, double strength, Levels counts) {
  for (const int state : {0, 1}) {
    double total = strength;
    for (const auto& count : counts) total += count[state];
    for (std::size_t level = 0; level < counts.size(); ++level) {
      counts[level][state] = (counts[level][state] + strength * expected[level][state]) / total;
    }
  }
  return counts;
}

/// Turns a table of objects in view into one of tagged objects, given how often each kind is present.
void allow_for_view(Levels& levels, double tagged, double in_view) {
  const double hidden = std::max(1 - in_view / tagged, 0.0);
  const double untagged = std::max((in_view - tagged) / (1 - tagged), 0.0);
  for (auto& level : levels) {
    const auto [if_absent, if_present] = level;
    level = {std::lerp(if_absent, if_present, untagged), std::lerp(if_present, if_absent, hidden)};
  }
}

/// The share of a scene's frames that show an object, after `weight` imaginary ones that follow the tags.
double share_in_view(const Levels& counts, double tagged, double weight) {
  double frames = weight;
  double showing = weight * tagged;
  for (const auto [absent, present] : counts) {
    frames += absent + present;
    showing += present;
  }
  return showing / frames;
}

}  // namespace

void ResponseOptions::describe(OptionList& list) {
  list.add("thresholds", thresholds, "The probabilities that divide a detector's best answer into levels.")
      .within(0, 1);
  list.add("blur", blur, "The deviation, in levels, over which each frame's count is spread.").within(0, 100);
  list.add("pooling", pooling, "Imaginary frames that draw a scene's table toward that of all scenes.")
      .within(1e-3, 1e9);
  list.add("tag_weight", tag_weight,
           "How many of a scene's frames its tags are worth, in judging what is in view. [] trusts the tags "
           "alone.")
      .within(1e-3, 1e9);
}

std::vector<int> Responses::levels(std::span<const Detection> detections, std::size_t objects) const {
  std::vector<float> best(objects, -1);
  for (const Detection& detection : detections)
    best[detection.object] = std::max(best[detection.object], detection.probability);
  std::vector<int> reached(objects);
  std::ranges::transform(best, reached.begin(), [&](float probability) {
    return static_cast<int>(
        std::ranges::count_if(thresholds, [&](float least) { return probability >= least; }));
  });
  return reached;
}

Responses count_responses(std::span<const Trial> trials, const Priors& priors,
                          const ResponseOptions& options) {
  const std::size_t levels = options.thresholds.size() + 1;
  const double even = 1.0 / static_cast<double>(levels);
  Responses responses{options.thresholds};
  std::vector<std::vector<int>> reached;
  for (const Trial& trial : trials)
    reached.push_back(responses.levels(trial.detections, priors.objects.size()));
  for (int object = 0; object < std::ssize(priors.objects); ++object) {
    Levels overall(levels);
    std::vector<Levels> by_scene(priors.scenes.size(), overall);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const Trial& trial = trials[i];
      const int level = reached[i][object];
      const int state = trial.present[object] ? 1 : 0;
      add_blurred(overall, level, state, options.blur);
      if (trial.scene >= 0) add_blurred(by_scene[trial.scene], level, state, options.blur);
    }
    overall = shrunk_toward(Levels(levels, {even, even}), 1, overall);
    std::vector<Levels>& chances = responses.chances.emplace_back();
    for (std::size_t scene = 0; scene < by_scene.size(); ++scene) {
      chances.push_back(shrunk_toward(overall, options.pooling, by_scene[scene]));
      if (!options.tag_weight) continue;
      const double tagged = priors.given_scene[scene].marginal(object);
      allow_for_view(chances.back(), tagged, share_in_view(by_scene[scene], tagged, *options.tag_weight));
    }
  }
  return responses;
}

}  // namespace roomlab::scene
