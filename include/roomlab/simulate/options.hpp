#pragma once

#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/simulate/catalogue.hpp"

namespace roomlab::simulate {

/// The two settings of Espinace et al., section 5. Each has its own scenes and labelled objects.
enum class Building { office, home };

const std::vector<std::string>& scenes_of(Building building);
const std::vector<std::string>& objects_of(Building building);

/// Which kinds of room a source shows.
struct SceneOptions {
  Building building = Building::office;
  std::vector<std::string> scenes{};

  void describe(OptionList& list);
};

/// How many rooms of each scene there are. Test rooms do not depend on the number of training rooms.
struct RoomOptions : SceneOptions {
  int train_rooms = 10;
  int test_rooms = 10;
  std::vector<int> train_work_places{};
  std::vector<int> test_work_places{};

  void describe(OptionList& list);
};

enum class Sensor {
  rgbd,            ///< 320x240 colour with aligned depth.
  time_of_flight,  ///< 176x144 depth and amplitude, after the Swissranger SR3000.
  photo,           ///< 320x240 colour from an unknown camera.
};

struct SensorOptions {
  Sensor kind = Sensor::rgbd;
  double scale = 1;
  double noise = 1;
  bool gives_floor = false;

  void describe(OptionList& list);
};

struct ViewOptions {
  RoomOptions rooms{};
  int frames = 5;
  SensorOptions sensor{};

  void describe(OptionList& list);
};

/// The defaults are the protocol of Wachsmuth and Swadzba, section 4.3.
struct SweepOptions {
  RoomOptions rooms{{Building::office, {"office", "hall", "meeting room"}}, 1, 1, {2}, {2}};
  int frames = 300;
  double height = 1.45;
  double pan = 30;
  double tilt = 10;
  SensorOptions sensor{.kind = Sensor::time_of_flight};

  void describe(OptionList& list);
};

struct WalkOptions {
  Building building = Building::office;
  int rooms = 4;
  double rate = 5;
  double speed = 0.5;
  double turn_speed = 25;
  double height = 1.2;
  SensorOptions sensor{};

  void describe(OptionList& list);
};

/// How carelessly people tag their photos.
struct TagNoise {
  double scene_recall = 0.85;
  double object_recall = 0.6;
  double false_rate = 0.02;

  void describe(OptionList& list);
};

struct WebOptions {
  SceneOptions rooms{};
  int per_scene = 100;
  int per_object = 0;
  TagNoise noise{};

  void describe(OptionList& list);
};

struct TagOptions {
  SceneOptions rooms{};
  int per_scene = 1000;
  TagNoise noise{};

  void describe(OptionList& list);
};

/// What a simulated corpus's manifest says: one source, and its options.
struct Recipe {
  enum class Source { views, sweeps, walk, web, tags, catalogue };

  Source source = Source::views;
  int seed = 0;
  ViewOptions views{};
  SweepOptions sweeps{};
  WalkOptions walk{};
  WebOptions web{};
  TagOptions tags{};
  CatalogueOptions catalogue{};

  void describe(OptionList& list);
  /// The seed that the source gets in a run with this one.
  Seed combined_with(Seed run) const { return run.derive("recipe", seed); }
};

}  // namespace roomlab::simulate
