#include "roomlab/corpus/merge.hpp"

#include <map>
#include <opencv2/imgproc.hpp>

#include "fixture.hpp"
#include "roomlab/core/unboxed.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/split.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::corpus {
namespace {

struct TwoCorpora {
  UserFolder base;
  UserFolder mine;
  std::filesystem::path file = base.scratch / "merged";

  TwoCorpora() { mine.pictures = 6; }  // Its pictures differ from the base's.

  Names merge() const {
    return merge_corpora(
        std::vector<Part>{{"base", base.scratch / "corpus"}, {"mine", mine.scratch / "corpus"}}, file);
  }
};

/// A picture with detail at the scale of furniture, as a JPEG file of any size.
std::string photo(int seed, cv::Size size, int quality) {
  cv::Mat3b coarse(18, 24);
  cv::RNG(seed).fill(coarse, cv::RNG::UNIFORM, 0, 256);
  cv::Mat3b colour;
  cv::resize(coarse, colour, {480, 360}, 0, 0, cv::INTER_NEAREST);
  cv::resize(colour, colour, size, 0, 0, cv::INTER_AREA);
  return encode_colour(colour, quality);
}

}  // namespace

TEST_CASE_FIXTURE(TwoCorpora, "joined corpora share classes, and only the one without a split is divided") {
  for (const char* name : {"train/Living Room/1.png", "train/hall/1.png", "test/hall/1.png"})
    base.picture(name);
  for (const char* name : {"living_room/1.png", "living_room/2.png", "attic/1.png", "attic/2.png"})
    mine.picture(name);
  base.import("folders");
  mine.import("folders");
  CHECK(merge().empty());

  const StoredCorpus merged = open_corpus(file);
  CHECK(merged.dataset.scenes == Names{"hall", "Living Room", "attic"});
  const Split split = make_split(merged, nullptr, {}, {});
  std::vector<int> tested(3);
  for (const auto& [record, corpus, index] : split.members) {
    if (!record.is_training()) ++tested[record.scene];
    if (!record.id.starts_with("mine/")) CHECK(record.is_training() == record.id.starts_with("train/"));
  }
  CHECK(split.members.size() == 7);
  CHECK(tested == std::vector{1, 1, 1});
}

TEST_CASE_FIXTURE(TwoCorpora, "a corpus that brings only new scenes is pointed out") {
  base.picture("hall/1.png");
  mine.picture("attic/1.png");
  base.import("folders");
  mine.import("folders");
  CHECK_HAS(merge().at(0), "mine has only scenes that the other corpora lack (attic)");
}

TEST_CASE_FIXTURE(TwoCorpora, "a frame is no negative for an object that its corpus does not know") {
  for (const auto& [folder, classes] : {std::pair{&base, "bed\nlamp"}, {&mine, "piano\nLamp"}}) {
    folder->picture("1.png");
    folder->write("1.txt", "0 0.5 0.5 0.5 0.5");
    folder->write("classes.txt", classes);
    folder->import("yolo");
  }
  merge();
  const Dataset whole = open_for_detectors(file);
  REQUIRE(whole.objects == Names{"bed", "lamp", "piano"});
  for (const auto& [frame, boxed, unknown] : {std::tuple{0, 0, 2}, {1, 2, 0}}) {
    const std::vector<Annotation>& annotations = whole.records[frame].annotations;
    REQUIRE(annotations.size() == 2);
    CHECK(annotations[0].object == boxed);
    check_box(annotations[0].box, {50, 25, 100, 50});
    CHECK((annotations[1].object == unknown && is_unboxed(annotations[1])));
    CHECK(open_dataset(file).records[frame].annotations.size() == 1);
  }
}

TEST_CASE_FIXTURE(TwoCorpora, "tag records join each other, and not frames") {
  for (const auto& [folder, tags] :
       {std::pair{&base, R"(["bed", "lamp"])"}, {&mine, R"(["piano", "Lamp"])"}}) {
    folder->manifest.root =
        folder->scratch.write("tags.jsonl", fmt::format(R"({{"id": 1, "tags": {}}})", tags));
    folder->import("tags");
  }
  merge();
  CHECK(open_tags(file).tags == Names{"bed", "lamp", "piano"});
  CHECK(open_tags(file).counts == std::vector<std::int64_t>{1, 2, 1});

  mine.manifest.root = mine.scratch / "root";
  mine.picture("hall/1.png");
  mine.import("folders");
  CHECK_HAS(refusal([&] { merge(); }), "cannot be joined");
}

TEST_CASE_FIXTURE(UserFolder, "a picture that was resized and saved again is still one picture") {
  for (int i = 1; i <= 8; ++i) write(fmt::format("train/hall/{}.jpg", i), photo(i, {480, 360}, 95));
  write("test/hall/other.jpg", photo(9, {480, 360}, 95));
  picture("train/hall/bare.png", {200, 100});
  --pictures;
  picture("test/hall/bare.png", {300, 100});
  CHECK(make_split(import("folders"), nullptr, {}, {}).members.size() == 11);

  write("test/hall/small.jpg", photo(3, {213, 160}, 60));
  const StoredCorpus corpus = import("folders");
  CHECK_HAS(refusal([&] { make_split(corpus, nullptr, {}, {}); }),
            "'train/hall/3.jpg' and the test frame 'test/hall/small.jpg' are the same picture");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    std::map<std::string, int> folds;
    for (const auto& member :
         make_split(corpus, nullptr, {.own_split = false, .resample = true}, {seed}).members)
      folds[member.record.id] = member.record.fold;
    CHECK(folds.at("train/hall/3.jpg") == folds.at("test/hall/small.jpg"));
  }
}

TEST_CASE_FIXTURE(UserFolder, "an alias that matches nothing is pointed out") {
  picture("refrigerator/1.png");
  manifest.format = "folders";
  const auto warnings = [&](const Aliases& aliases) {
    manifest.aliases = aliases;
    return import_corpus(manifest, scratch / "corpus");
  };
  CHECK(warnings({{"fridge", {"Refrigerator"}}}).empty());
  CHECK_HAS(warnings({{"fridge", {"refridgerator"}}}).at(0), "did you mean 'refrigerator'");
  CHECK_HAS(warnings({{"refrigerator", {"fridge"}}}).at(0), "goes on the right");
  manifest = {.format = "tags", .root = scratch.write("tags.jsonl", R"({"tags": ["sofa"]})")};
  CHECK_HAS(warnings({{"couch", {"soffa"}}}).at(0), "did you mean 'sofa'");
}

}  // namespace roomlab::corpus
