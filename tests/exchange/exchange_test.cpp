#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "roomlab/core/error.hpp"
#include "roomlab/exchange/detections.hpp"
#include "roomlab/exchange/features.hpp"
#include "support/support.hpp"

namespace roomlab::exchange {
namespace {

using doctest::Contains;

const Dataset kFrames{.objects = {"bed", "tv monitor"}, .records = {{"0007"}, {"0012"}}};

TEST_CASE("COCO ids are opaque, and other classes and frames are left out") {
  const testing::Scratch folder;
  const auto index =
      folder.write("index.json", R"({"categories": [{"id": 7, "name": "TV"}, {"id": 0, "name": "cat"}],
    "images": [{"id": 0, "file_name": "rgb/0012.jpg"}, {"id": 12, "file_name": "rgb/0099.jpg"}]})");
  const auto results = folder.write(
      "results.json", R"([{"image_id": 0, "category_id": 7, "bbox": [1, 2, 3.5, 4], "score": 0.5},
    {"image_id": 0, "category_id": 0, "bbox": [1, 1, 1, 1], "score": 1}, {"image_id": 12, "category_id": 7, "bbox": [1, 1, 1, 1], "score": 1}])");
  const ImportedDetections imported = read_coco_results(results, index, kFrames, {{"tv monitor", {"tv"}}});
  CHECK(imported.detections.detections ==
        std::vector<std::vector<Detection>>{{}, {{1, {1, 2, 3.5, 4}, 0.5}}});
  CHECK(imported.warnings.size() == 1);
  CHECK_THROWS_WITH(read_coco_results(results, index, kFrames),
                    Contains("no detection is of a wanted object"));
  CHECK_THROWS_WITH(read_coco_results(results, {}, kFrames),
                    Contains("detection 1: a numbered category needs"));

  write_coco_results(folder / "ours.json", folder / "our-index.json", imported.detections);
  CHECK(read_coco_results(folder / "ours.json", folder / "our-index.json", kFrames).detections.detections ==
        imported.detections.detections);
}

TEST_CASE("without an index, a detection names its frame and class") {
  const testing::Scratch folder;
  const auto with_score = [&](const std::string& score) {
    return folder.write(
        "r.json",
        R"([{"image_id": 7, "category_name": "Bed", "bbox": [0, 0, 9, 9], "score": )" + score + "}]");
  };
  CHECK(read_coco_results(with_score("1"), {}, kFrames).detections.detections[0].size() == 1);
  CHECK_THROWS_WITH(read_coco_results(with_score("3"), {}, kFrames),
                    Contains("'score' must be a probability"));
}

TEST_CASE("a namesake in another folder is another frame") {
  const testing::Scratch folder;
  const Dataset frames{.objects = {"bed"}, .records = {{"kitchen/0200.jpg"}, {"hall/0200.jpg"}}};
  const auto results = folder.write("r.json", R"([
    {"image_id": "office/0200.jpg", "category_name": "bed", "bbox": [0, 0, 1, 1], "score": 1},
    {"image_id": "/photos/hall/0200.png", "category_name": "bed", "bbox": [0, 0, 2, 2], "score": 1}])");
  CHECK(read_coco_results(results, {}, frames).detections.detections ==
        std::vector<std::vector<Detection>>{{}, {{0, {0, 0, 2, 2}, 1}}});
}

TEST_CASE("an array of doubles in Fortran order is read by rows") {
  const testing::Scratch folder;
  const auto npy = [&](const std::string& shape, const std::vector<double>& numbers) {
    const std::string header = "{'descr': '<f8', 'fortran_order': True, 'shape': " + shape + ", }\n";
    return folder.write(
        "a", std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
                 std::string(reinterpret_cast<const char*>(numbers.data()), 8 * numbers.size()));
  };
  CHECK(read_features(npy("(2, 3)", {1, 4, 2, 5, 3, 6}), kFrames).values ==
        std::vector<float>{1, 2, 3, 4, 5, 6});
  CHECK_THROWS_WITH(read_features(npy("(3, 1)", {1, 2, 3}), kFrames), Contains("has 3 rows for 2 frames"));
  CHECK_THROWS_WITH(read_features(npy("(2,)", {1, 2}), kFrames), Contains("two dimensions"));
  CHECK_THROWS_WITH(read_features(npy("(2, 2000000000)", {1, 2}), kFrames), Contains("cut short"));
  CHECK_THROWS_WITH(read_features(npy("(2, 1)", {1, std::nan("")}), kFrames), Contains("row 2, column 1"));
}

TEST_CASE("CSV features are matched to frames by id") {
  const testing::Scratch folder;
  CHECK(read_features(folder.write("f", "Features\n\nx;ID\n2;0012\n1;0007\n9;other\n"), kFrames).values ==
        std::vector<float>{1, 2});
  CHECK_THROWS_WITH(read_features(folder.write("f", "id,x\n0007,1\n"), kFrames),
                    Contains("no row for the item '0012'"));
  CHECK_THROWS_WITH(read_features(folder.write("f", "id,x\n0007,1e300\n"), kFrames),
                    Contains("f:2: 1e300 is too large"));
}

TEST_CASE("features survive export and import exactly") {
  const testing::Scratch folder;
  CHECK(rc::check([&] {
    ScoreTable table({"0007", "0012"}, {"a,b", "c"});
    for (float& value : table.values) value = *rc::gen::arbitrary<float>();
    write_npy(folder / "t.npy", table);
    write_features_csv(folder / "t.csv", table);
    RC_ASSERT(read_features(folder / "t.npy", kFrames).values == table.values);
    RC_ASSERT(read_features(folder / "t.csv", kFrames).values == table.values);
  }));
}

}  // namespace
}  // namespace roomlab::exchange
