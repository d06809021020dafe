#include <algorithm>
#include "harvest/snapshot.hpp"

#include "roomlab/corpus/tags.hpp"
#include "roomlab/harvest/harvest.hpp"

namespace roomlab::harvest {

Yield write_corpora(const std::filesystem::path& snapshot, int per_owner, const std::filesystem::path& tags,
                    const std::filesystem::path& pictures) {
  const Snapshot stored = Snapshot::open(snapshot);
  const std::vector<std::string> scenes = stored.words("scene");
  Yield yield{stored.service(), stored.date(), stored.words("object")};
  for (const std::string& scene : scenes) {
    yield.scenes.push_back({.name = scene, .pictures_with = std::vector<std::int64_t>(yield.objects.size())});
  }
  corpus::TagWriter tag_writer(tags, {}, per_owner);
  corpus::CorpusWriter picture_writer(pictures, scenes, yield.objects);

  stored.each_photo([&](const StoredPhoto& photo) {
    yield.failed_pictures += photo.has_failed;
    if (photo.is_copy) return;
    const auto has = [&](const std::string& word) { return std::ranges::binary_search(photo.tags, word); };
    // A photo found by searching for an object has that object, and would inflate its prior.
    const corpus::TagRecord record{
        photo.id, {photo.tags.begin(), photo.tags.end()}, photo.owner, photo.licence, photo.address};
    const bool counts = photo.is_scene_sample && tag_writer.add(record) == corpus::TagWriter::Outcome::stored;
    yield.records += counts;
    yield.over_owner_cap += photo.is_scene_sample && !counts;
    for (Yield::Scene& scene : yield.scenes) {
      if (!has(scene.name)) continue;
      scene.records += counts;
      scene.pictures += photo.has_picture;
      for (std::size_t i = 0; i < yield.objects.size(); ++i)
        scene.pictures_with[i] += photo.has_picture && has(yield.objects[i]);
    }
    if (!photo.has_picture) return;
    const auto scene = std::ranges::find_if(scenes, has);
    // One owner's photos are often of one room, so the owner stands for the room.
    picture_writer.add({.id = photo.id,
                        .room = photo.owner.empty() ? photo.id : photo.owner,
                        .scene = scene == scenes.end() ? -1 : static_cast<int>(scene - scenes.begin()),
                        .tags = photo.tags,
                        .caption = fmt::format("{}, {}, {}", photo.author, photo.licence, photo.address)},
                       {.colour = stored.picture(photo.id)});
    ++yield.pictures;
  });
  tag_writer.finish();
  picture_writer.finish();
  return yield;
}

}  // namespace roomlab::harvest
