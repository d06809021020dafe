#pragma once

#include <string>
#include <vector>

#include "roomlab/scene/inference.hpp"

namespace roomlab::scene {

/// Photos in which each object tends to go with the one before it.
inline std::vector<ObjectSet> chained_photos(std::size_t count, std::size_t objects, Random& random) {
  std::vector<double> chances(objects);
  for (double& chance : chances) chance = random.uniform(0.1, 0.9);
  std::vector<ObjectSet> photos(count);
  for (ObjectSet& photo : photos) {
    for (std::size_t s = 0; s < objects; ++s) {
      photo[s] = s > 0 && random.chance(0.5) ? photo[s - 1] : random.chance(chances[s]);
    }
  }
  return photos;
}

/// Three scenes, with arbitrary priors and tables.
inline Model arbitrary_model(std::size_t objects, PriorOptions::Form form, Random& random) {
  Model model{.priors = {.scenes = {"a", "b", "c"}, .objects = std::vector<std::string>(objects)}};
  for (int scene = 0; scene < 3; ++scene) {
    model.priors.given_scene.push_back(count_prior(chained_photos(60, objects, random), objects, {form}));
  }
  auto& [errors, responses, correction] = model.reliability;
  errors.min_probability = 0.25F;
  responses.thresholds = {0.5F};
  for (std::size_t k = 0; k < objects; ++k) {
    errors.missed.push_back(random.uniform(0.02, 0.3));
    std::vector<double>& row = errors.shows.emplace_back();
    for (std::size_t s = 0; s < objects; ++s) row.push_back(random.uniform(0, 0.2) + (s == k ? 0.7 : 0));
    for (Responses::Levels& levels : responses.chances.emplace_back(3)) {
      const double false_alarm = random.uniform(0.05, 0.3);
      const double hit = random.uniform(0.5, 0.95);
      levels = {{1 - false_alarm, 1 - hit}, {false_alarm, hit}};
    }
  }
  return model;
}

}  // namespace roomlab::scene
