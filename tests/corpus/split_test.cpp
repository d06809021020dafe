#include "roomlab/corpus/split.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <set>

#include "fixture.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::corpus {
namespace {

/// Three scenes, each with rooms of these sizes. No two pictures are the same.
StoredCorpus building(const std::vector<int>& room_sizes, const std::string& name = "") {
  StoredCorpus corpus{{{"hall", "living_room", "office"}, {"bed", "door"}}};
  corpus.read = [](std::size_t) { return EncodedFrame{}; };
  for (int scene = 0; scene < 3; ++scene) {
    for (std::size_t room = 0; room < room_sizes.size(); ++room) {
      for (int i = 0; i < room_sizes[room]; ++i) {
        const std::string id = std::to_string(corpus.dataset.size());
        corpus.dataset.records.push_back(
            {id, fmt::format("{}{}.{}", name, scene, room), scene, -1, {{0}, {1}}});
        corpus.fingerprints.push_back(name + id);
      }
    }
  }
  return corpus;
}

std::map<std::string, std::set<int>> folds_by_room(const Split& split) {
  std::map<std::string, std::set<int>> folds;
  for (const Split::Member& member : split.members) folds[member.record.room].insert(member.record.fold);
  return folds;
}

std::ptrdiff_t count_frames(const Split& split, int scene, bool training) {
  return std::ranges::count_if(split.members, [&](const Split::Member& member) {
    return member.record.scene == scene && member.record.is_training() == training;
  });
}

}  // namespace

TEST_CASE("no room is divided, every scene is on both sides, and the seed does not matter") {
  CHECK(rc::check([] {
    const auto sizes =
        *rc::gen::container<std::vector<int>>(*rc::gen::inRange(2, 12), rc::gen::inRange(1, 9));
    const SplitOptions options{.test_share = *rc::gen::inRange(1, 10) / 10.0,
                               .folds = *rc::gen::inRange(2, 6)};
    const StoredCorpus corpus = building(sizes);
    const Split split = make_split(corpus, nullptr, options, {1});
    RC_ASSERT(split.members.size() == corpus.dataset.size());
    for (const auto& [room, folds] : folds_by_room(split)) RC_ASSERT(folds.size() == 1U);
    for (int scene = 0; scene < 3; ++scene)
      RC_ASSERT(count_frames(split, scene, true) * count_frames(split, scene, false) > 0);
    RC_ASSERT(folds_by_room(split) == folds_by_room(make_split(corpus, nullptr, options, {2})));
  }));
}

TEST_CASE("each scene is spread evenly over the folds") {
  const StoredCorpus corpus = building(std::vector(10, 3));
  std::map<std::pair<int, int>, int> counts;
  for (const auto& member : make_split(corpus, nullptr, {.test_share = 0.2}, {}).members) {
    ++counts[{member.record.scene, member.record.fold}];
  }
  CHECK(counts.size() == 3 * 5);
  for (const auto& [cell, count] : counts) CHECK(count == 6);
}

TEST_CASE("other scenes are dropped, pooled or kept for detectors") {
  const StoredCorpus corpus = building({2, 2});
  SplitOptions options{.scenes = {"Living Room"}, .objects = {"door"}};
  const Split dropped = make_split(corpus, nullptr, options, {});
  CHECK(dropped.members.size() == 4);
  CHECK(dropped.members[0].record.annotations.size() == 1);
  options.others = SplitOptions::Others::pool;
  const Split pooled = make_split(corpus, nullptr, options, {});
  CHECK(pooled.scenes == Names{"Living Room", "other"});
  CHECK(count_frames(pooled, 1, true) + count_frames(pooled, 1, false) == 8);
  options.others = SplitOptions::Others::train;
  const Split extra = make_split(corpus, nullptr, options, {});
  CHECK(count_frames(extra, -1, true) > 0);
  CHECK(count_frames(extra, -1, false) == 0);
  CHECK_HAS(refusal([&] { make_split(corpus, nullptr, {.scenes = {"ofice"}}, {}); }),
            "did you mean 'office'");
}

TEST_CASE("a picture or room on both sides is refused by name") {
  StoredCorpus corpus = building({2, 2});
  corpus.dataset.records[0].fold = 0;
  CHECK_HAS(refusal([&] { make_split(corpus, nullptr, {}, {}); }), "the room '0.0'");
  corpus.dataset.records[1].fold = 0;
  corpus.fingerprints[5] = corpus.fingerprints[1];
  CHECK_HAS(refusal([&] { make_split(corpus, nullptr, {}, {}); }),
            "'1' and the test frame '5' are the same picture");
  CHECK(count_frames(make_split(corpus, nullptr, {.duplicates = SplitOptions::Duplicates::drop}, {}), 0,
                     true) == 1);
}

TEST_CASE("a recording is divided only if the protocol asks") {
  const StoredCorpus corpus = building({300});
  CHECK_HAS(refusal([&] { make_split(corpus, nullptr, {}, {}); }), "a room is never divided");
  const Split split = make_split(corpus, nullptr, {.protocol = SplitOptions::Protocol::known_rooms}, {});
  CHECK(count_frames(split, 2, true) == 270);
  CHECK(count_frames(split, 2, false) == 30);
  CHECK(split.warnings.empty());
  for (const auto& [room, folds] : folds_by_room(split)) CHECK(folds == std::set{-1, 0, 1, 2, 3});
}

TEST_CASE("caps sample by the seed and leave a test corpus whole") {
  const StoredCorpus corpus = building(std::vector(9, 4));
  const StoredCorpus other = building({5}, "other");
  const Split split = make_split(corpus, &other, {.train_rooms = 2}, {1});
  CHECK(count_frames(split, 0, true) == 8);
  CHECK(count_frames(split, 0, false) == 5);
  CHECK(split.members.back().record.id == "test/14");
  CHECK(folds_by_room(split) != folds_by_room(make_split(corpus, &other, {.train_rooms = 2}, {2})));
  CHECK(count_frames(make_split(corpus, &other, {.train_frames = 7}, {}), 1, true) == 7);
}

TEST_CASE_FIXTURE(UserFolder,
                  "test labels reach only the truth, and a test picture does not reach training") {
  for (const char* name : {"train/hall/1.png", "train/office/1.png", "test/hall/1.png"}) picture(name);
  const auto write_all = [&] {
    const StoredCorpus corpus = import("folders");
    write_split(make_split(corpus, nullptr, {}, {}), scratch / "train", scratch / "frames",
                scratch / "truth");
    return std::pair(read_file(scratch / "train"), read_file(scratch / "frames"));
  };
  const auto before = write_all();
  CHECK(open_dataset(scratch / "train").size() == 2);
  CHECK(open_dataset(scratch / "frames").records[0].scene == -1);
  CHECK(open_dataset(scratch / "truth").records[0].scene == 0);
  picture("test/hall/1.png", {300, 300});
  const auto after = write_all();
  CHECK(after.first == before.first);
  CHECK(after.second != before.second);
}

}  // namespace roomlab::corpus
