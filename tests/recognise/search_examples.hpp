#pragma once

#include <vector>

#include "roomlab/recognise/search.hpp"

namespace roomlab::recognise {

/// Four scenes with a telling object each (object i for scene i), and a door that tells nothing.
/// Detectors fire on 9 in 10 present objects and on 1 in 50 absent ones.
struct TellingObjects {
  static constexpr int kScenes = 4;
  static constexpr int kDoor = 4;
  static constexpr int kObjects = 5;

  static double chance(int scene, int object) {
    if (object == kDoor) return 0.5;
    return object == scene ? 0.9 : 0.02;
  }

  static scene::Model model() {
    scene::Model made{.priors = {{"office", "hall", "conference room", "bathroom"},
                                 {"monitor", "railing", "screen", "urinal", "door"}}};
    for (int place = 0; place < kScenes; ++place) {
      scene::ObjectPrior& prior = made.priors.given_scene.emplace_back();
      for (int s = 0; s < kObjects; ++s) prior.tree.push_back({s, -1, {chance(place, s), chance(place, s)}});
    }
    made.reliability.errors.min_probability = 0.5F;
    made.reliability.responses = {
        {0.5F}, {kObjects, std::vector<scene::Responses::Levels>(kScenes, {{0.98, 0.1}, {0.02, 0.9}})}};
    return made;
  }

  static DetectorCosts equal_costs() { return {std::vector(kObjects, 100.0), std::vector(kObjects, 0.0)}; }

  static std::vector<Detection> seeing(int object) { return {{object, {0, 0, 10, 10}, 0.9F}}; }

  static std::vector<Detection> random_frame(int place, Random& random) {
    std::vector<Detection> found;
    for (int s = 0; s < kObjects; ++s) {
      if (random.chance(random.chance(chance(place, s)) ? 0.9 : 0.02)) found.push_back(seeing(s).front());
    }
    return found;
  }
};

}  // namespace roomlab::recognise
