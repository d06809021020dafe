#pragma once

// What the sources share: a source plans shots, and `develop` makes them a dataset.

#include <memory>

#include "roomlab/simulate/simulate.hpp"
#include "simulate/raster.hpp"
#include "simulate/room.hpp"

namespace roomlab::simulate {

/// A room by itself, as the few numbers that it can be built again from.
struct Site {
  Building building = Building::office;
  RoomType type = RoomType::office;
  Style style = Style::everyday;
  int work_places = 0;
  Seed seed{};

  Room build(World& world) const {
    return add_room(world, draw_shell(building, type, work_places, seed), style, seed);
  }
  /// Builds the world anew on each call. That is quicker than drawing it, and a corpus of thousands
  /// of rooms then needs no memory for them.
  std::function<std::shared_ptr<const World>()> builder() const;
};

struct Shot {
  std::function<std::shared_ptr<const World>()> world{};
  Viewpoint view{};
  Seed seed{};  ///< Of the sensor's noise.
  Record record{};
};

/// The scenes that the options ask for, as they spell them. Throws InputError for an unknown one.
std::vector<std::string> chosen_scenes(const SceneOptions& options);

/// Like "living-room-007-3fa2". The last part, from the seed, tells apart the rooms of different corpora.
std::string room_name(const std::string& scene, int number, Seed seed);

/// Sets the record's annotations from what the viewpoint sees.
void annotate(Record& record, const World& world, const Viewpoint& view, Building building);

/// A dataset of annotated shots, whose frames are rendered on demand.
Simulation develop(std::vector<Shot> shots, std::vector<std::string> scenes, Building building,
                   const SensorOptions& sensor);

}  // namespace roomlab::simulate
