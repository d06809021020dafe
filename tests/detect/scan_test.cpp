#include <doctest/doctest.h>

#include "detect/forest_votes.hpp"
#include "detect/search.hpp"
#include "roomlab/detect/train.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::detect {
namespace {

Frame some_room() {
  return simulate::simulate_views({.rooms = {{simulate::Building::home}, 1, 0}, .frames = 1}, {5})
      .dataset.load(0);
}

/// Trees that split at the features of real windows, so that both branches are taken.
learn::Ensemble arbitrary_scanner(const Design& design, const learn::Columns& windows, Random& random) {
  const std::vector<learn::FeatureGroup> groups =
      design.features == Features::histograms
          ? histogram_groups(design.histograms)
          : std::vector<learn::FeatureGroup>{{0, static_cast<int>(windows.starts.size())},
                                             {static_cast<int>(windows.starts.size()) - 44, 44}};
  learn::Ensemble scanner{.depth = Forest::kDepth, .stage_size = Forest::kTrees};
  for (int stage = 0; stage < 60; ++stage) {
    const learn::FeatureGroup group = groups[random.index(groups.size())];
    for (int t = 0; t < Forest::kTrees; ++t) {
      learn::Tree& tree = scanner.trees.emplace_back();
      for (std::size_t i = 0; i < tree.features.size(); ++i) {
        tree.features[i] = group.first + random.index(group.count);
        tree.thresholds[i] = windows.starts[tree.features[i]][random.index(windows.rows)];
      }
      for (auto& leaf : tree.leaves) leaf = static_cast<std::int8_t>(random.integer(-100, 100));
    }
  }
  return scanner;
}

/// The share of some windows of each size whose score from a scan is that of their own feature vector.
double agreement_of_scan(const Design& design, bool with_depth) {
  const View view =
      make_view(some_room(), design.features, with_depth ? DepthDetail::channels : DepthDetail::none);
  const std::vector<Grid> grids = window_grids(view.size, design);
  const auto features = design.features == Features::histograms
                            ? histogram_features(view, grids, design.histograms)
                            : channel_features(view, grids, with_depth);
  features->prepare({});
  const std::size_t width = feature_count(design, Detail::coarse, with_depth);
  constexpr std::size_t kEach = 3;
  Random random(Seed{1});
  std::vector<int> numbers;
  std::vector<std::uint8_t> rows(grids.size() * kEach * width);
  for (const Grid& grid : grids) {
    for (std::size_t i = 0; i < kEach; ++i) {
      numbers.push_back(random.integer(0, grid.count.height - 1) * grid.pitch +
                        random.integer(0, grid.count.width - 1));
      features->describe(grid.window(numbers.back()), Detail::coarse, &rows[(numbers.size() - 1) * width]);
    }
  }
  const learn::ByteTable table = learn::table_of_rows(rows, width);
  const learn::Ensemble scanner = arbitrary_scanner(design, table.view(), random);
  const std::vector<float> expected = learn::predict(scanner, table.view());

  features->prepare(std::array{&scanner});
  double agreeing = 0;
  for (std::size_t g = 0; g < grids.size(); ++g) {
    GridScan part{g, std::vector<learn::Sum>(learn::whole_blocks(grids[g].numbers()))};
    features->scan(scanner, {&part, 1});
    for (std::size_t i = g * kEach; i < (g + 1) * kEach; ++i)
      agreeing += part.sums[numbers[i]] == expected[i] ? 1 : 0;
  }
  return agreeing / static_cast<double>(numbers.size());
}

TEST_CASE("the paper has five shapes and about 90,000 windows at 320x240") {
  int windows = 0;
  std::set<float> aspects;
  for (const Grid& grid : window_grids({320, 240}, TrainOptions::paper().design)) {
    windows += grid.count.area();
    aspects.insert(grid.first.width / grid.first.height);
    const Box last = grid.window(static_cast<int>(grid.numbers()) - 1);
    CHECK((last.right() <= 320 && last.bottom() <= 240));
  }
  CHECK(windows == 92117);
  CHECK(aspects.size() == 5);
}

TEST_CASE("a scan gives each window the score of its own feature vector") {
  CHECK(agreement_of_scan(TrainOptions::paper().design, false) == 1);
  // Means of channels are rounded from floats, and a window differs if one of its 720 tests is tipped.
  CHECK(agreement_of_scan({}, true) > 0.7);
  CHECK(agreement_of_scan({}, false) > 0.7);
}

TEST_CASE("a window's 3D measures equal direct sums over its cells") {
  const View view = make_view(some_room(), Features::histograms, DepthDetail::distances);
  const Grid grid{{0, 0, 64, 32}, {8, 12}, {20, 10}, 23};
  const int number = 7 * grid.pitch + 11;
  const Box box = grid.window(number);
  const cv::Rect cells(22, 21, 16, 8);
  const auto distance = static_cast<float>(cv::mean(view.distances(cells)(cv::Rect(4, 2, 8, 4)))[0]);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(view.distances(cells), mean, deviation);
  const Measures expected{
      64 * distance / view.camera.fx, 32 * distance / view.camera.fy,
      view.floor.height_of(view.camera.back_project(box.x + 31.5F, box.y + 15.5F, distance)),
      static_cast<float>(deviation[0])};
  const GridMeasures measures = Rangefinder(view, false).measure(grid);
  for (std::size_t k = 0; k < 4; ++k)
    CHECK(measures[k][number] == doctest::Approx(expected[k]).epsilon(1e-4));
  CHECK(Rangefinder(view, true).measure(box)[1] == doctest::Approx(std::log(expected[1])).epsilon(1e-4));
}

TEST_CASE("attention follows the Gaussians, cue by cue") {
  const Gaussians door{{1, 2, 1, 0.1F}, {0.2F, 0.4F, 0.1F, 0.05F}, 0.6F};
  // A typical door, one that is wide and tall, and one floating in the air.
  const GridMeasures windows{{{1, 1.2F, 1}, {2, 2.4F, 2}, {1, 1, 2}, {0.1F, 0.1F, 0.1F}}};
  const auto starts = [&](const std::vector<Cue>& cues, float radius) {
    std::vector<learn::Sum> sums(3);
    attend(windows, door, cues, {radius, 100}, sums);
    return sums;
  };
  const std::vector all{Cue::size, Cue::height, Cue::dispersion};
  CHECK(starts(all, 3)[0] == 200);
  CHECK(starts(all, 3)[1] == 137);  // (4 - 2 / 1.6) / 2
  CHECK(starts(all, 3)[2] == learn::kRejected);
  CHECK(std::abs(starts(all, 0)[2] + 4800) <= 1);
  CHECK(starts({Cue::size}, 3)[2] == 100);
}

TEST_CASE("suppression keeps the best of each cluster, and voting averages it") {
  const std::vector<Candidate> boxes{{{0, 0, 10, 10}, 1}, {{50, 0, 10, 10}, 0}, {{1, 0, 10, 10}, 1}};
  const std::vector<Candidate> plain = suppress(boxes, 0.3F, 10, false);
  REQUIRE(plain.size() == 2);
  CHECK(plain[0].box == boxes[0].box);
  CHECK(plain[1].box == boxes[1].box);
  CHECK(suppress(boxes, 0.3F, 10, true)[0].box == Box{0.5, 0, 10, 10});
  CHECK(suppress(boxes, 0.3F, 1, false).size() == 1);
}

}  // namespace
}  // namespace roomlab::detect
