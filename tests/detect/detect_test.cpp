#include "roomlab/detect/detect.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/unboxed.hpp"
#include "roomlab/detect/train.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "support/support.hpp"

namespace roomlab::detect {
namespace {

constexpr int kScreen = 0;
constexpr int kCrate = 1;

/// A wall with a dark screen and a striped crate before it. Each is 0.6 m wide, wherever it stands.
/// The frames of `training` come first, in four folds, and the rest are for testing.
Dataset toy_rooms(int training, int testing) {
  constexpr Camera kCamera{260, 260, 159.5, 119.5};
  Dataset dataset{.objects = {"screen", "crate", "unicorn"}};
  auto frames = std::make_shared<std::vector<Frame>>();
  for (int i = 0; i < training + testing; ++i) {
    Random random(Seed{}.derive("room", i));
    Frame frame{cv::Mat3b(12, 16), cv::Mat1f(240, 320, 4.5F), {}, kCamera, Floor{{0, -1, 0}, 1.3F}};
    cv::RNG(i + 1).fill(frame.colour, cv::RNG::UNIFORM, 90, 220);
    cv::resize(frame.colour, frame.colour, {320, 240});
    Record record{.id = std::to_string(i), .room = std::to_string(i), .fold = i < training ? i % 4 : -1};
    for (const int object : {kScreen, kCrate}) {
      const double distance = random.uniform(2, 3.5);
      const int side = cvRound(0.6 * kCamera.fx / distance);
      const cv::Rect place(160 * ((i + object) % 2) + random.integer(0, 160 - side),
                           random.integer(40, 200 - side), side, side);
      frame.depth(place) = static_cast<float>(distance);
      frame.colour(place) = cv::Vec3b::all(20);
      for (int y = 0; object == kCrate && y < side - 3; y += 8)
        frame.colour(place).rowRange(y, y + 4) = cv::Vec3b(40, 160, 250);
      const cv::Rect2f box = place;
      record.annotations.push_back({object, {box.x, box.y, box.width, box.height}});
    }
    frames->push_back(frame);
    dataset.records.push_back(record);
  }
  dataset.load = [frames](std::size_t i) { return (*frames)[i]; };
  return dataset;
}

Dataset altered(Dataset dataset, const std::function<void(Frame&)>& alter) {
  dataset.load = [load = dataset.load, alter](std::size_t i) {
    Frame frame = load(i);
    alter(frame);
    return frame;
  };
  return dataset;
}

Dataset without_depth(const Dataset& dataset) {
  return altered(dataset, [](Frame& frame) { frame = {.colour = frame.colour}; });
}

TrainOptions small_default() {
  return {.folds = 2,
          .positive_windows = 300,
          .negative_windows = 400,
          .rounds = 16,
          .refiner_trees = 12,
          .verifier_trees = 40};
}

TrainOptions small_paper() {
  TrainOptions options = TrainOptions::paper();
  options.positive_windows = options.negative_windows = 300;
  options.mining_rounds = 2;
  options.mining_frames = 12;
  options.rounds = 18;
  options.candidates = 24;
  options.survival = 0.02F;
  return options;
}

const Dataset& toys() {
  static const Dataset kToys = toy_rooms(16, 6);
  return kToys;
}
const Training& toy_training() {
  static const Training kTraining = train_detectors(toys(), small_default(), {1});
  return kTraining;
}

/// The lower of the two objects' AP on the test frames, whose boxes were found in pictures scaled so.
double worst_precision(const Model& model, Dataset dataset, float scale = 1) {
  std::vector<std::vector<Detection>> found;
  for (std::size_t i = 0; i < dataset.size(); ++i) {
    if (dataset.records[i].is_training()) continue;
    for (auto& [object, box, probability] : found.emplace_back(detect_objects(model, dataset.load(i)))) {
      box = {box.x / scale, box.y / scale, box.width / scale, box.height / scale};
    }
  }
  std::erase_if(dataset.records, std::mem_fn(&Record::is_training));
  return std::min(evaluate::detection_curve(found, dataset.records, kScreen).interpolated_area(),
                  evaluate::detection_curve(found, dataset.records, kCrate).interpolated_area());
}

std::string saved_bytes(const Model& model) {
  const testing::Scratch scratch;
  save_model(scratch / "model", model);
  return read_file(scratch / "model");
}

TEST_CASE("default detectors find objects in new frames, from any sensor") {
  const Model& model = toy_training().model;
  CHECK(worst_precision(model, toys()) > 0.9);
  CHECK(worst_precision(model, without_depth(toys())) > 0.9);
  const auto knock_out = [](Frame& frame) {
    frame.depth = frame.depth.clone();
    for (int i = 0; i < 80; ++i) cv::circle(frame.depth, {i * 97 % 320, i * 53 % 240}, 9, 0, cv::FILLED);
  };
  CHECK(worst_precision(model, altered(toys(), knock_out)) > 0.9);
  CHECK(worst_precision(model,
                        altered(toys(),
                                [](Frame& frame) {
                                  const cv::Rect wide(0, 0, 320, 200);
                                  cv::resize(frame.colour(wide), frame.colour, {}, 2.5, 2.5);
                                  cv::resize(frame.depth(wide), frame.depth, {}, 2.5, 2.5, cv::INTER_NEAREST);
                                  frame.camera = frame.camera.scaled(2.5, 2.5);
                                }),
                        2.5) > 0.9);
}

TEST_CASE("odd frames get an answer or a reason") {
  const Model& model = toy_training().model;
  for (const cv::Size size : {cv::Size(1, 1), {3000, 2}, {5, 700}}) {
    const Frame frame{cv::Mat3b(size, cv::Vec3b::all(9)), cv::Mat1f(size, 2), {}, {100, 100, 0, 0}};
    for (const Detection& detection : detect_objects(model, frame)) {
      CHECK(detection.box.right() <= size.width * 1.001);
      CHECK((detection.probability >= 0 && detection.probability <= 1));
    }
  }
  CHECK_THROWS_WITH_AS(detect_objects(model, Frame{}), doctest::Contains("neither"), InputError);
  CHECK_THROWS_WITH_AS(detect_objects(model, Frame{.depth = cv::Mat1f(9, 9, 1)}),
                       doctest::Contains("no camera"), InputError);
  Model depth_only = model;
  depth_only.picture_detectors.clear();
  CHECK_THROWS_WITH_AS(detect_objects(depth_only, Frame{.colour = toys().load(0).colour}),
                       doctest::Contains("need depth"), InputError);
}

TEST_CASE("probabilities add up to the number of objects, and an object with no boxes is never found") {
  const DetectionSet set = detect_objects(toy_training().model, toys());
  std::array<double, 3> totals{};
  for (std::size_t i = 0; i < 16; ++i) {
    for (const Detection& detection : set.detections[i]) totals[detection.object] += detection.probability;
  }
  CHECK(totals[kScreen] == doctest::Approx(16).epsilon(0.15));
  CHECK(totals[2] == 0);
  CHECK(toy_training().depth_summaries[kCrate].boxes == 16);
  CHECK(std::isnan(toy_training().depth_summaries[2].average_precision));
}

TEST_CASE("frames in which nobody boxed an object do not teach that it is absent") {
  Dataset joined = toy_rooms(32, 6);
  for (std::size_t i = 8; i < 32; ++i) joined.records[i].annotations[kScreen] = unboxed(kScreen);
  const Model model = train_detectors(joined, small_default(), {1}).model;
  // Were the 24 unboxed screens negatives, a screen's probability could not be much above a quarter.
  for (std::size_t i = 32; i < joined.size(); ++i) {
    float best = 0;
    for (const Detection& found : detect_objects(model, joined.load(i))) {
      if (found.object == kScreen) best = std::max(best, found.probability);
    }
    CHECK(best > 0.6);
  }
}

TEST_CASE("a detector run by itself finds the same, and pays for channels only once") {
  const Model& model = toy_training().model;
  const Frame frame = toys().load(20);
  FrameDetector lazy(model, frame);
  CHECK(lazy.work().operations == 0);
  const double cold = lazy.expected_operations(kScreen);
  const std::vector<Detection> crates = lazy.detect(kCrate);
  CHECK(lazy.expected_operations(kScreen) < cold / 2);
  std::vector<Detection> both = lazy.detect(kScreen);
  both.insert(both.end(), crates.begin(), crates.end());

  FrameDetector eager(model, frame);
  CHECK(eager.detect_all() == both);
  CHECK(eager.work().operations == lazy.work().operations);
  FrameDetector unfocused(model, frame, {.focus = false});
  unfocused.detect_all();
  CHECK(unfocused.work().scored == unfocused.work().windows);
  CHECK(eager.work().scored < eager.work().windows / 2);
}

TEST_CASE("frames that do not fit in memory are read again, and teach the same") {
  std::atomic<int> loads = 0;
  TrainOptions options = small_default();
  options.frame_memory = 6;
  const Model model = train_detectors(altered(toys(), [&](Frame&) { ++loads; }), options, {1}).model;
  CHECK(loads > 16);
  CHECK(saved_bytes(model) == saved_bytes(toy_training().model));
}

TEST_CASE("a sample of a large corpus keeps every box of a rare object") {
  Dataset dataset = toy_rooms(60, 0);
  for (std::size_t i = 3; i < dataset.size(); ++i) dataset.records[i].annotations.pop_back();
  TrainOptions options = small_default();
  options.depth = DepthUse::required;
  options.max_frames = 8;
  const Training training = train_detectors(dataset, options, {1});
  CHECK(training.depth_summaries[kScreen].boxes == 8);
  CHECK(training.depth_summaries[kCrate].boxes == 3);
}

TEST_CASE("a training frame meets only the trees that did not learn from its fold") {
  // Without Gaussians and learned shapes, which all folds share, nothing else joins a member to its fold.
  TrainOptions options = small_default();
  options.depth = DepthUse::required;
  options.design.cues = {};
  options.learn_shapes = false;
  options.survival = 1;
  options.mining_rounds = 0;
  Dataset relabelled = toys();
  for (Annotation& annotation : relabelled.records[0].annotations) annotation.object = 1 - annotation.object;
  const auto leaves = [&](const Dataset& dataset) {
    const Model model = train_detectors(dataset, options, {1}).model;
    const std::vector<Classifiers>& members = model.depth_detectors[kScreen].members;
    return std::array{members[0].scanner.trees.back().leaves, members[1].scanner.trees.back().leaves};
  };
  const auto before = leaves(toys());
  const auto after = leaves(relabelled);
  CHECK(before[0] == after[0]);
  CHECK(before[1] != after[1]);

  const Model& model = toy_training().model;
  const DetectionSet set = detect_objects(model, toys());
  CHECK(set.detections[3] == FrameDetector(model, toys().load(3), {}, 3).detect_all());
  CHECK(set.detections[3] != detect_objects(model, toys().load(3)));
  CHECK(set.detections[20] == detect_objects(model, toys().load(20)));
}

TEST_CASE("both presets train the same bytes on any threads, and answer the same after saving") {
  for (const TrainOptions& options : {small_default(), small_paper()}) {
    Model alone;
    Model together;
    with_threads(1, [&] { alone = train_detectors(toys(), options, {1}).model; });
    with_threads(2, [&] { together = train_detectors(toys(), options, {1}).model; });
    CHECK((saved_bytes(alone) == saved_bytes(together)));
    CHECK(worst_precision(alone, toys()) > 0.9);
    CHECK(worst_precision(alone, without_depth(toys())) > 0.9);

    const testing::Scratch scratch;
    together.forget_folds();
    save_model(scratch / "model", together);
    CHECK(detect_objects(load_model<Model>(scratch / "model"), toys().load(18)) ==
          detect_objects(alone, toys().load(18)));
  }
}

TEST_CASE("the paper preset learns from frames without depth, and finds objects in them") {
  const Dataset photos = without_depth(toys());
  CHECK(worst_precision(train_detectors(photos, small_paper(), {1}).model, photos) > 0.9);
}

TEST_CASE("detectors trained on photos take their Gaussians from other frames") {
  const Dataset photos = without_depth(toys());
  TrainOptions options = small_default();

  // Toys are perfectly flat, so a window that is a little off has a dispersion like none of them.
  options.design.cues = {Cue::size, Cue::height};
  options.positives = 12;
  const Training training = train_detectors(photos, options, {1}, {}, &toys());
  CHECK(training.model.depth_detectors.empty());
  CHECK(training.picture_summaries[kScreen].boxes == 12);
  CHECK(std::exp(training.model.picture_detectors[kScreen].gaussians->means[0]) ==
        doctest::Approx(0.6).epsilon(0.02));
  CHECK(worst_precision(training.model, toys()) > 0.9);
  CHECK_THROWS_WITH_AS(train_detectors(photos, options, {1}, {}, &photos), doctest::Contains("no depth"),
                       InputError);
}

TEST_CASE("training refuses what cannot work, and loading refuses a model that reads beyond its features") {
  CHECK_THROWS_WITH_AS(train_detectors(toy_rooms(1, 1), {}, {}), doctest::Contains("two folds"), InputError);
  CHECK_THROWS_WITH_AS(train_detectors(toys(), {.channels = {features::Family::height}}, {}),
                       doctest::Contains("nothing to read"), InputError);
  Dataset unlabelled = toy_rooms(4, 0);
  for (Record& record : unlabelled.records) record.annotations.clear();
  CHECK_THROWS_WITH_AS(train_detectors(unlabelled, {}, {}), doctest::Contains("no training frame has a box"),
                       InputError);

  Model broken = toy_training().model;
  broken.picture_detectors[0].committee.verifier.trees[0].features[0] = 60000;
  const testing::Scratch scratch;
  save_model(scratch / "model", broken);
  CHECK_THROWS_WITH_AS(load_model<Model>(scratch / "model"), doctest::Contains("malformed"), InputError);
}

}  // namespace
}  // namespace roomlab::detect
