#include <doctest/doctest.h>

#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/import.hpp"
#include "roomlab/corpus/split.hpp"
#include "roomlab/corpus/tags.hpp"
#include "support/support.hpp"

namespace roomlab::corpus {

TEST_SUITE("real data") {
  TEST_CASE("NYU keeps its official split") {
    const testing::Scratch scratch;
    Manifest manifest{.format = "frames", .root = testing::data_folder() / "nyuv2"};
    manifest.sensor = {.camera = {{259.43F, 259.73F, 162.79F, 126.87F}}, .depth_scale = 250};
    import_corpus(manifest, scratch / "nyu");
    const StoredCorpus nyu = open_corpus(scratch / "nyu");
    CHECK(nyu.dataset.size() == 1449);

    const SplitOptions home{.scenes = {"bedroom", "kitchen", "living room", "bathroom", "dining room"}};
    write_split(make_split(nyu, nullptr, home, {}), scratch / "train", scratch / "frames", scratch / "truth");
    const Dataset train = open_dataset(scratch / "train");
    CHECK(train.size() == 192 + 119 + 114 + 63 + 62);
    CHECK(train.fold_count() == 4);
    CHECK(train.load(0).depth.size() == cv::Size(320, 240));
    CHECK(open_dataset(scratch / "truth").size() - train.size() == 191 + 106 + 107 + 58 + 55);
  }

  TEST_CASE("ADE20K's tags are counted") {
    const testing::Scratch scratch;
    import_corpus({.format = "tags", .root = testing::data_folder() / "tags/ade20k.jsonl"}, scratch / "ade");
    const TagCorpus ade = open_tags(scratch / "ade");
    const int room = find_label(ade.tags, "Living Room").value();
    int count = 0;
    ade.scan([&](std::span<const int> tags) { count += std::ranges::binary_search(tags, room); });
    CHECK(ade.size == 22210);
    CHECK(count == 767);
    CHECK(ade.counts[room] == 767);
  }
}

}  // namespace roomlab::corpus
