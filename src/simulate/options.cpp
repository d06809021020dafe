#include "roomlab/simulate/options.hpp"

namespace roomlab::simulate {
namespace {

void describe_building(OptionList& list, Building& building) {
  list.choice("building", building, {{"office", Building::office}, {"home", Building::home}},
              "The setting, which decides the scenes and the labelled objects.");
}

}  // namespace

const std::vector<std::string>& scenes_of(Building building) {
  static const std::vector<std::string> kOffice{"office", "hall", "conference room", "bathroom"};
  static const std::vector<std::string> kHome{"living room", "dining room", "bedroom", "kitchen", "bathroom"};
  return building == Building::office ? kOffice : kHome;
}

const std::vector<std::string>& objects_of(Building building) {
  static const std::vector<std::string> kOffice{"monitor", "door",           "railing", "clock",
                                                "screen",  "soap dispenser", "urinal"};
  static const std::vector<std::string> kHome{"bed",          "chair",     "sofa",         "door",
                                              "dining table", "lamp",      "potted plant", "tv monitor",
                                              "fridge",       "microwave", "sink",         "toilet"};
  return building == Building::office ? kOffice : kHome;
}

void SceneOptions::describe(OptionList& list) {
  describe_building(list, building);
  list.add("scenes", scenes, "Some of the building's scenes; empty for all.");
}

void RoomOptions::describe(OptionList& list) {
  SceneOptions::describe(list);
  list.add("train_rooms", train_rooms, "Training rooms of each scene.").within(0, 1000);
  list.add("test_rooms", test_rooms, "Test rooms of each scene.").within(0, 1000);
  list.add("train_work_places", train_work_places,
           "Work places in each training office in turn; empty leaves it to chance.")
      .within(1, 2);
  list.add("test_work_places", test_work_places, "The same for test offices.").within(1, 2);
}

void SensorOptions::describe(OptionList& list) {
  list.choice("sensor", kind,
              {{"rgbd", Sensor::rgbd}, {"time_of_flight", Sensor::time_of_flight}, {"photo", Sensor::photo}},
              "Colour and depth at 320x240, depth and amplitude at 176x144, or colour alone.");
  list.add("scale", scale, "Multiplies the sensor's width and height.").within(0.1, 4);
  list.add("noise", noise, "Multiplies the sensor's random noise.").within(0, 10);
  list.add("gives_floor", gives_floor, "Whether frames carry the camera's true height and tilt.");
}

void ViewOptions::describe(OptionList& list) {
  rooms.describe(list);
  list.add("frames", frames, "Views of each room.").within(1, 1000);
  sensor.describe(list);
}

void SweepOptions::describe(OptionList& list) {
  rooms.describe(list);
  list.add("frames", frames, "Frames of each room.").within(1, 10000);
  list.add("height", height, "Metres from the floor to the camera.").within(0.2, 2);
  list.add("pan", pan, "Degrees that the camera turns to either side.").within(0, 90);
  list.add("tilt", tilt, "Degrees that it turns up and down.").within(0, 60);
  sensor.describe(list);
}

void WalkOptions::describe(OptionList& list) {
  describe_building(list, building);
  list.add("rooms", rooms, "Rooms that open off the hall, or off the living and dining room.").within(1, 12);
  list.add("rate", rate, "Frames a second.").within(0.1, 30);
  list.add("speed", speed, "Metres a second.").within(0.1, 3);
  list.add("turn_speed", turn_speed, "Degrees a second.").within(5, 180);
  list.add("height", height, "Metres from the floor to the camera.").within(0.2, 1.8);
  sensor.describe(list);
}

void TagNoise::describe(OptionList& list) {
  list.add("scene_recall", scene_recall, "The chance that a photo is tagged with its scene.").within(0, 1);
  list.add("object_recall", object_recall, "The chance that a thing in view is tagged.").within(0, 1);
  list.add("false_rate", false_rate, "The chance of each scene or object tag that does not apply.")
      .within(0, 1);
}

void WebOptions::describe(OptionList& list) {
  rooms.describe(list);
  list.add("per_scene", per_scene, "Photos of whole rooms, for each scene.").within(0, 10000);
  list.add("per_object", per_object, "Photos framed on an object, for each object.").within(0, 10000);
  noise.describe(list);
}

void TagOptions::describe(OptionList& list) {
  rooms.describe(list);
  list.add("per_scene", per_scene, "Records for each scene.").within(1, 100000);
  noise.describe(list);
}

void Recipe::describe(OptionList& list) {
  list.choice("simulate", source,
              {{"views", Source::views},
               {"sweeps", Source::sweeps},
               {"walk", Source::walk},
               {"web", Source::web},
               {"tags", Source::tags},
               {"catalogue", Source::catalogue}},
              "The source of a simulated corpus. The table of the same name holds its options.");
  list.add("seed", seed, "Combined with the run's seed. Corpora that differ in it share no room.")
      .at_least(0);
  list.group("views", views);
  list.group("sweeps", sweeps);
  list.group("walk", walk);
  list.group("web", web);
  list.group("tags", tags);
  list.group("catalogue", catalogue);
}

}  // namespace roomlab::simulate
