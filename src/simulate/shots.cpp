#include "simulate/shots.hpp"

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "simulate/sensors.hpp"
#include "simulate/truth.hpp"

namespace roomlab::simulate {

std::function<std::shared_ptr<const World>()> Site::builder() const {
  return [site = *this] {
    const auto world = std::make_shared<World>();
    site.build(*world);
    return world;
  };
}

std::vector<std::string> chosen_scenes(const SceneOptions& options) {
  std::vector<RoomType> types;
  for (const std::string& scene : options.scenes) {
    types.push_back(room_type(options.building, scene));
    if (std::ranges::count(types, types.back()) > 1) throw InputError("'scenes' has '{}' twice", scene);
  }
  return options.scenes.empty() ? scenes_of(options.building) : options.scenes;
}

std::string room_name(const std::string& scene, int number, Seed seed) {
  std::string name = fmt::format("{}-{:03}-{:04x}", scene, number, seed.value & 0xffff);
  std::ranges::replace(name, ' ', '-');
  return name;
}

void annotate(Record& record, const World& world, const Viewpoint& view, Building building) {
  const std::vector<std::string>& objects = objects_of(building);
  for (const Sighting& sighting : find_sightings(world, view, rasterise(world.items, view), objects)) {
    record.annotations.push_back({*find_label(objects, sighting.name), sighting.box, !is_clear(sighting)});
  }
}

Simulation develop(std::vector<Shot> shots, std::vector<std::string> scenes, Building building,
                   const SensorOptions& sensor) {
  Simulation simulation{.dataset = {.scenes = std::move(scenes), .objects = objects_of(building)}};
  for (const Shot& shot : shots) simulation.dataset.records.push_back(shot.record);
  const auto shared = std::make_shared<const std::vector<Shot>>(std::move(shots));
  simulation.dataset.load = [shared, sensor](std::size_t i) {
    const Shot& shot = shared->at(i);
    return capture(*shot.world(), shot.view, sensor, shot.seed);
  };
  simulation.truth = [shared](std::size_t i) {
    return find_truth(*shared->at(i).world(), shared->at(i).view);
  };
  return simulation;
}

}  // namespace roomlab::simulate
