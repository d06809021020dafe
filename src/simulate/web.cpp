// Photos and tags, as people put them on the web.

#include <algorithm>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "simulate/framing.hpp"
#include "simulate/sensors.hpp"
#include "simulate/shots.hpp"
#include "simulate/truth.hpp"

namespace roomlab::simulate {
namespace {

constexpr SensorOptions kWebCamera{.kind = Sensor::photo, .noise = 0.5};

Viewpoint through_lens(const Pose& pose, double focal_length) {
  Viewpoint view = viewpoint_of(kWebCamera, pose);
  view.camera.fx = view.camera.fy = static_cast<float>(focal_length);
  return view;
}

Viewpoint wide_shot(const Room& room, Random& random) {
  const Pose pose = overview_pose(room, random);
  return through_lens(pose, random.uniform(190, 270));
}

/// The photographer zooms until the subject fills much of the frame.
Viewpoint close_shot(const Room& room, const Item& subject, Random& random) {
  const Pose pose = portrait_pose(room, subject, 1 + 2 * subject.radius(), random);
  const double distance = cv::norm(subject.centre() - Point(cv::Vec3d(pose.position)));
  return through_lens(pose, std::clamp(random.uniform(65, 125) * distance / subject.radius(), 200.0, 700.0));
}

/// The photographer names what lies in the direction of the frame, so no rendering is needed.
std::vector<std::string> tag_photo(const World& world, const Viewpoint& view, const std::string& scene,
                                   Building building, const TagNoise& noise, Random& random) {
  static const std::vector<std::string> kChatter{"interior",     "design", "indoors", "new",  "light",
                                                 "architecture", "canon",  "nikon",   "2009", "renovation",
                                                 "white",        "modern", "travel",  "work"};
  const cv::Matx33d pixel_from_ray = view.pixel_from_ray();
  std::set<std::string_view> in_view;
  for (const Item& item : world.items) {
    if (item.name.empty()) continue;
    const Point p = pixel_from_ray * (item.centre() - view.position());
    if (p.z > 0 && cv::Rect2d({}, cv::Size2d(view.size)).contains({p.x / p.z, p.y / p.z}))
      in_view.insert(item.name);
  }
  std::vector<std::string> tags;
  const auto maybe = [&](std::string_view tag, double probability) {
    if (random.chance(probability)) tags.emplace_back(tag);
  };
  maybe(scene, noise.scene_recall);
  for (const std::string_view name : in_view) maybe(name, noise.object_recall);
  for (const std::string& other : scenes_of(building)) {
    if (room_type(building, other) != room_type(building, scene)) maybe(other, noise.false_rate);
  }
  for (const std::string& object : objects_of(building)) {
    if (!in_view.contains(object)) maybe(object, noise.false_rate);
  }
  for (const std::string& word : kChatter) maybe(word, 0.1);
  return tags;
}

/// Takes the web source's photos, each in a room of its own.
struct Photographer {
  const WebOptions& options;
  std::span<const std::string> scenes;

  Site site(int scene, Seed seed) const {
    return {options.rooms.building, room_type(options.rooms.building, scenes[scene]), Style::showroom, 0,
            seed};
  }

  Shot publish(const Site& where, int scene, int number, const World& world, const Viewpoint& view,
               Random& random) const {
    const std::string name = room_name("web " + scenes[scene], number, where.seed);
    Record record{.id = name,
                  .room = name,
                  .scene = scene,
                  .fold = 0,
                  .tags = tag_photo(world, view, scenes[scene], where.building, options.noise, random)};
    annotate(record, world, view, where.building);
    return {where.builder(), view, where.seed.derive("noise"), std::move(record)};
  }

  Shot photo_of_scene(int scene, int number, Seed seed) const {
    const Site where = site(scene, seed);
    World world;
    const Room room = where.build(world);
    Random random(seed.derive("photo"));
    return publish(where, scene, number, world, wide_shot(room, random), random);
  }

  /// Goes from room to room until one has the object, and a good view of it.
  Shot photo_of_object(const std::string& object, int number, Seed seed) const {
    constexpr int kMostRooms = 400;
    for (int attempt = 0; attempt < kMostRooms; ++attempt) {
      Random random(seed.derive("photo", attempt));
      const int scene = static_cast<int>(random.index(scenes.size()));
      const Site where = site(scene, seed.derive("room", attempt));
      World world;
      const Room room = where.build(world);
      std::vector<const Item*> subjects;
      for (const Item& item : world.items) {
        if (item.name == object) subjects.push_back(&item);
      }
      if (subjects.empty()) continue;
      const Viewpoint view = close_shot(room, *subjects[random.index(subjects.size())], random);
      const auto sightings = find_sightings(world, view, rasterise(world.items, view), {&object, 1});
      if (std::ranges::any_of(sightings,
                              [](const Sighting& s) { return is_clear(s) && s.visibility > 0.6F; })) {
        return publish(where, scene, number, world, view, random);
      }
    }
    throw InputError("'per_object' needs photos of a {}, but none of the chosen scenes has one", object);
  }
};

}  // namespace

Simulation simulate_web(const WebOptions& options, Seed seed) {
  validate(options);
  if (options.per_scene + options.per_object == 0)
    throw InputError("'per_scene' and 'per_object' cannot both be 0");
  const Building building = options.rooms.building;
  const std::vector<std::string> scenes = chosen_scenes(options.rooms);
  const std::vector<std::string>& objects = objects_of(building);
  const Photographer photographer{options, scenes};
  seed = seed.derive("web", static_cast<int>(building));

  const int overviews = options.per_scene * std::ssize(scenes);
  std::vector<Shot> shots = parallel_map(overviews + options.per_object * objects.size(), [&](int i) {
    if (i < overviews) {
      const int scene = i / options.per_scene;
      return photographer.photo_of_scene(scene, i, seed.derive(scenes[scene], i % options.per_scene));
    }
    const std::string& object = objects[(i - overviews) / options.per_object];
    return photographer.photo_of_object(object, i, seed.derive(object, (i - overviews) % options.per_object));
  });
  return develop(std::move(shots), scenes, building, kWebCamera);
}

Dataset simulate_tags(const TagOptions& options, Seed seed) {
  validate(options);
  constexpr int kAlbum = 4;  // Photos of one room. Building it is most of the cost.
  const Building building = options.rooms.building;
  const std::vector<std::string> scenes = chosen_scenes(options.rooms);
  const int albums = (options.per_scene + kAlbum - 1) / kAlbum;
  Dataset dataset{.records = std::vector<Record>(scenes.size() * options.per_scene)};
  parallel_for(scenes.size() * albums, [&](int i) {
    const int scene = i / albums, album = i % albums;
    const Seed own = seed.derive("tags", static_cast<int>(building)).derive(scenes[scene], album);
    World world;
    const Room room =
        Site{building, room_type(building, scenes[scene]), Style::showroom, 0, own}.build(world);
    Random random(own.derive("photo"));
    for (int photo = album * kAlbum; photo < std::min((album + 1) * kAlbum, options.per_scene); ++photo) {
      const int index = scene * options.per_scene + photo;
      const Viewpoint view = wide_shot(room, random);
      dataset.records[index] = {
          .id = room_name("photo", index, own),
          .room = room_name("album", i, own),
          .tags = tag_photo(world, view, scenes[scene], building, options.noise, random)};
    }
  });

  return dataset;
}

}  // namespace roomlab::simulate
