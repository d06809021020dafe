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

}  // namespace

void ResponseOptions::describe(OptionList& list) {
  list.add("thresholds", thresholds, "The probabilities that divide a detector's best answer into levels.")
      .within(0, 1);
  list.add("blur", blur, "The deviation, in levels, over which each frame's count is spread.").within(0, 100);
  list.add("pooling", pooling, "Imaginary frames that draw a scene's table toward that of all scenes.")
      .within(1e-3, 1e9);
}

int Responses::level(std::span<const Detection> detections, int object) const {
  float best = -1;
  for (const Detection& detection : detections) {
    if (detection.object == object) best = std::max(best, detection.probability);
  }
  return static_cast<int>(std::ranges::count_if(thresholds, [&](float least) { return best >= least; }));
}

Responses count_responses(std::span<const Trial> trials, std::size_t scenes, std::size_t objects,
                          const ResponseOptions& options) {
  const std::size_t levels = options.thresholds.size() + 1;
  const double even = 1.0 / static_cast<double>(levels);
  Responses responses{options.thresholds};
  for (int object = 0; object < static_cast<int>(objects); ++object) {
    Levels overall(levels);
    std::vector<Levels> by_scene(scenes, overall);
    for (const Trial& trial : trials) {
      const int level = responses.level(trial.detections, object);
      const int state = trial.present[object] ? 1 : 0;
      add_blurred(overall, level, state, options.blur);
      if (trial.scene >= 0) add_blurred(by_scene[trial.scene], level, state, options.blur);
    }
    overall = shrunk_toward(Levels(levels, {even, even}), 1, overall);
    for (Levels& counts : by_scene) counts = shrunk_toward(overall, options.pooling, counts);
    responses.chances.push_back(std::move(by_scene));
  }
  return responses;
}

}  // namespace roomlab::scene
