#pragma once

// Sources of RGB-D data with known truth. Each is a pure function of its options and seed, and
// throws InputError for options that break their rules. docs/simulation.md describes the models.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/simulate/options.hpp"

namespace roomlab::simulate {

/// The points p, in the camera's coordinates, with normal.dot(p) + distance = 0.
struct TruePlane {
  cv::Vec3f normal{};  ///< Of unit length, towards the camera.
  float distance = 0;
  int pixels = 0;
};

/// Anything in view that has a name, whether or not the corpus labels such things.
struct Sighting {
  std::string name{};
  Box box{};             ///< Around its visible pixels.
  float visibility = 0;  ///< The share of its outline that is in the frame and not hidden.
};

/// The geometry behind a frame, free of noise.
struct Truth {
  Camera camera{};
  Pose pose{};
  Floor floor{};
  cv::Mat1f depth{};
  /// Connected regions of one flat surface, as indices into `planes`; -1 on curved surfaces. A poster
  /// or a rug is a plane of its own, a few millimetres from its support.
  cv::Mat1i plane{};
  std::vector<TruePlane> planes{};
  std::vector<Sighting> sightings{};
};

/// Labels are in memory; frames and their truth are rendered on demand, from any thread. Training
/// records have fold 0.
struct Simulation {
  Dataset dataset{};
  std::function<Truth(std::size_t i)> truth{};
};

/// Single views from anywhere that a person could stand.
Simulation simulate_views(const ViewOptions& options, Seed seed);

/// A camera that pans and tilts in the doorway of each room. A room's frames are in order of time.
Simulation simulate_sweeps(const SweepOptions& options, Seed seed);

/// A robot that visits every room of one floor and looks around in each. All frames are for testing.
Simulation simulate_walk(const WalkOptions& options, Seed seed);

/// Tagged photos without depth, each of another room, in other styles. All are for training.
Simulation simulate_web(const WebOptions& options, Seed seed);

/// The tags of such photos, with no pictures and no labels. Nothing is rendered.
Dataset simulate_tags(const TagOptions& options, Seed seed);

/// Throws InputError for what a manifest gets wrong that is not in any one option: a scene that the
/// building lacks, or a setting that would have no effect. If the recipe is not `used`, any would.
void check_recipe(Recipe recipe, bool used);

/// The source that the recipe names, under a seed made from the recipe's and this one.
Dataset simulate(const Recipe& recipe, Seed seed);

}  // namespace roomlab::simulate
