#include "corpus/rooms.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>
#include <span>

namespace roomlab::corpus {
namespace {

using Room = std::vector<Record*>;

struct SceneRooms {
  std::string name;  ///< Empty for the frames that have no scene.
  std::vector<Room> rooms;
};

/// The rooms of each scene's wanted frames, unlabelled ones last. They are shuffled by a hash of their names,
/// so that adding a room, or a scene, does not reorder the others.
std::vector<SceneRooms> rooms_by_scene(Split& split, Seed seed, const auto& is_wanted) {
  std::map<std::pair<std::uint64_t, std::string>, Room> rooms;
  for (Split::Member& member : split.members) {
    Record& record = member.record;
    if (is_wanted(record)) rooms[{seed.derive(record.room).value, record.room}].push_back(&record);
  }
  std::vector<SceneRooms> scenes(split.scenes.size() + 1);
  for (std::size_t i = 0; i < split.scenes.size(); ++i) scenes[i].name = split.scenes[i];
  for (Room& room : rooms | std::views::values) {
    const int scene = std::ranges::max(room, {}, &Record::scene)->scene;
    (scene < 0 ? scenes.back() : scenes[scene]).rooms.push_back(std::move(room));
  }
  return scenes;
}

std::vector<SceneRooms> training_rooms(Split& split, Seed seed) {
  return rooms_by_scene(split, seed, std::mem_fn(&Record::is_training));
}

void set_fold(std::span<Record* const> records, int fold) {
  for (Record* record : records) record->fold = fold;
}

}  // namespace

void divide_rooms(Split& split, double test_share, Seed seed) {
  const auto has_no_side = [](const Record& record) { return record.fold == kNoSide; };
  for (const auto& [scene, rooms] : rooms_by_scene(split, seed, has_no_side)) {
    for (const Room& room : rooms) set_fold(room, test_share == 1 ? kTestFold : 0);
    if (test_share == 0 || test_share == 1) continue;
    if (rooms.size() == 1 && !scene.empty()) {
      split.warnings.push_back(
          fmt::format("'{}' has only one room, so it is trained on but not tested", scene));
    }
    double wanted = 0;
    for (const Room& room : rooms) wanted += test_share * static_cast<double>(room.size());
    for (std::size_t i = 0; i + 1 < rooms.size(); ++i) {
      const auto size = static_cast<double>(rooms[i].size());
      if (i > 0 && size > 2 * wanted) continue;  // It would take us further from the share.
      set_fold(rooms[i], kTestFold);
      wanted -= size;
    }
  }
}

void cap_training_rooms(Split& split, std::size_t count, Seed seed) {
  for (const auto& [scene, rooms] : training_rooms(split, seed)) {
    for (const Room& room : rooms | std::views::drop(count)) set_fold(room, kLeftOut);
  }
}

void cap_training_frames(Split& split, std::size_t count, Seed seed) {
  for (const auto& [scene, rooms] : training_rooms(split, seed)) {
    std::vector<Record*> frames;
    for (const Room& room : rooms) frames.insert(frames.end(), room.begin(), room.end());
    Random(seed.derive(scene)).shuffle(frames);
    set_fold(std::span(frames).subspan(std::min(count, frames.size())), kLeftOut);
  }
}

void hold_out_frames(Split& split, double share, Seed seed) {
  for (Split::Member& member : split.members) {
    if (!member.record.is_training()) member.record.fold = kLeftOut;
  }
  for (auto& [scene, rooms] : training_rooms(split, seed)) {
    for (Room& room : rooms) {
      const auto count =
          static_cast<std::size_t>(std::max(1.0, std::round(share * static_cast<double>(room.size()))));
      Random(seed.derive(room[0]->room)).shuffle(room);
      set_fold(std::span(room).first(std::min(count, room.size() - 1)), kTestFold);
    }
  }
}

void fold_by_room(Split& split, int folds, Seed seed) {
  // The frames of this scene in each fold, and of all scenes. The largest room goes to the emptiest fold.
  std::vector<std::pair<std::size_t, std::size_t>> loads(folds);
  for (auto& [scene, rooms] : training_rooms(split, seed)) {
    if (rooms.size() == 1 && !scene.empty()) {
      split.warnings.push_back(fmt::format(
          "'{}' has only one training room, so one fold is scored by a model that never saw the class",
          scene));
    }
    for (auto& load : loads) load.first = 0;
    std::ranges::stable_sort(rooms, std::greater{}, &Room::size);
    for (const Room& room : rooms) {
      const auto emptiest = std::ranges::min_element(loads);
      emptiest->first += room.size();
      emptiest->second += room.size();
      set_fold(room, static_cast<int>(emptiest - loads.begin()));
    }
  }
}

void fold_by_frames(Split& split, int folds) {
  std::size_t first = 0;  // Rooms with fewer frames than folds take turns.
  for (const auto& [scene, rooms] : training_rooms(split, {})) {
    for (const Room& room : rooms) {
      const std::size_t runs = std::min<std::size_t>(folds, room.size());
      for (std::size_t i = 0; i < room.size(); ++i) {
        room[i]->fold = static_cast<int>((first + i * runs / room.size()) % folds);
      }
      first += runs;
    }
  }
}

}  // namespace roomlab::corpus
