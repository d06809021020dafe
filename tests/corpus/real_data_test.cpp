#include <doctest/doctest.h>

#include <algorithm>
#include <span>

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

  TEST_CASE("files of real tools are read") {
    const testing::Scratch scratch;
    const std::filesystem::path formats = testing::data_folder() / "formats";
    const auto boxes_in = [&](const char* format, const std::filesystem::path& root) {
      import_corpus({.format = format, .root = root}, scratch / "corpus");
      const Dataset dataset = open_dataset(scratch / "corpus");
      std::size_t boxes = 0;
      for (const Record& record : dataset.records) boxes += record.annotations.size();
      return std::pair(dataset.size(), boxes);
    };
    CHECK(boxes_in("voc", formats / "voc") == std::pair(2UL, 3UL));
    CHECK(boxes_in("labelme", formats / "labelme-json") == std::pair(1UL, 5UL));
    CHECK(boxes_in("yolo", testing::data_folder() / "web-objects").first == 591);

    const Frame kinect = load_frame({}, formats / "pcd/kinect-640x480.pcd", {});
    CHECK(kinect.size() == cv::Size(640, 480));
    CHECK(kinect.camera.fx == doctest::Approx(525).epsilon(1e-3));
    const Frame swissranger = load_frame({}, formats / "swissranger/frm_0001.dat", {});
    CHECK(swissranger.amplitude.size() == cv::Size(176, 144));
    CHECK(swissranger.camera.fx == doctest::Approx(250).epsilon(0.02));  // A 10 mm lens over 40 um pixels.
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
