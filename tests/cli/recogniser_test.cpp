// A recogniser is trained on simulated rooms, exported, and used as people would use it.

#include "roomlab/recognise/recogniser.hpp"

#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>

#include "cli/lab.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::testing {
namespace {

constexpr auto kSmallHomes = R"(
format = "simulated"
simulate = "views"
[views]
building = "home"
scenes = ["bedroom", "kitchen", "bathroom"]
train_rooms = 6
test_rooms = 2
frames = 2
)";

constexpr auto kSmallRecogniser = R"(
title = "A small recogniser"
pipeline = "recogniser"

[params]
train = "split.train"
frames = "split.frames"
truth = "split.truth"
detectors = "detectors.model"
detections = "detect.detections"
"structure.describe.words" = 8
"texture.describe.words" = 8
"shape.describe.words" = 8
"picture.describe.words" = 8

[stages]
data = { type = "import", corpus = "homes.toml" }
split = { type = "split", corpus = "data.corpus", objects = ["bed", "toilet"], folds = 2 }
detectors = { type = "train_detectors", train = "split.train", rounds = 16, negative_windows = 500, positive_windows = 200 }
detect = { type = "detect", model = "detectors.model", frames = "split.frames" }
blind = { type = "recognise", model = "bundle.model", frames = "split.frames", missing_depth = 1 }

[export]
"rooms.model" = "bundle.model"
"frames.sqlite" = "split.frames"
"all.table" = "fuse.scores"
"depth.table" = "fuse_depth.scores"
"colour.table" = "fuse_colour.scores"
"blind.table" = "blind.scores"
)";

/// The run's outputs, with its last test frame saved as a user's files.
struct ExportedRun : Lab {
  Dataset frames;
  Frame frame;
  std::string camera;

  ExportedRun() {
    folder.write("homes.toml", kSmallHomes);
    folder.write("small.toml", kSmallRecogniser);
    const Exit run = roomlab({"run", "small.toml", "--out", "out"});
    REQUIRE_MESSAGE(run.code == 0, run.err);
    frames = corpus::open_dataset(folder / "out/frames.sqlite");
    frame = frames.load(frames.size() - 1);
    REQUIRE(!frames.records.back().is_training());
    camera = fmt::format("{},{},{},{}", frame.camera.fx, frame.camera.fy, frame.camera.cx, frame.camera.cy);
    cv::Mat depth;
    frame.depth.convertTo(depth, CV_16U, 5000);
    for (const char* name : {"shots/rgb", "shots/depth"}) std::filesystem::create_directories(folder / name);
    cv::imwrite(folder / "shots/rgb/a.png", frame.colour);
    cv::imwrite(folder / "shots/depth/a.png", depth);
  }

  std::vector<float> scores(const std::string& table, std::size_t i) const {
    return load_model<ScoreTable>(folder / "out" / table).select({frames.records[i].id}).values;
  }

  Exit predict(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"predict", "out/rooms.model"});
    return run_roomlab(arguments, folder.path());
  }
};

const ExportedRun& exported_run() {
  static const ExportedRun run;
  return run;
}

TEST_CASE("the exported recogniser gives the run's very answers, with any of its senses") {
  const ExportedRun& run = exported_run();
  const recognise::Recogniser recogniser(run.folder / "out/rooms.model");
  CHECK(nlohmann::json::parse(run.read("out/metrics.json"))["all.accuracy"] > 0.6);
  for (std::size_t i = run.frames.size() - 4; i < run.frames.size(); ++i) {
    const Frame frame = run.frames.load(i);
    CHECK(recogniser(frame).posterior == run.scores("all.table", i));
    CHECK(recogniser({.colour = frame.colour, .camera = frame.camera}).posterior ==
          run.scores("colour.table", i));
    CHECK(recogniser({.depth = frame.depth, .camera = frame.camera}).posterior ==
          run.scores("depth.table", i));
    CHECK(run.scores("blind.table", i) == run.scores("colour.table", i));
  }
}

TEST_CASE("the recogniser takes NaN for missing depth, always answers, and refuses what is not a frame") {
  const ExportedRun& run = exported_run();
  const recognise::Recogniser recogniser(run.folder / "out/rooms.model");
  const auto with_hole = [&](float value) {
    Frame frame = run.frame;
    frame.depth = frame.depth.clone();
    frame.depth.rowRange(50, 90) = value;
    return recogniser(frame).posterior;
  };
  CHECK(with_hole(NAN) == with_hole(0));
  const recognise::Recognition blank =
      recogniser({.depth = cv::Mat1f(24, 32, 0.F), .camera = {26, 26, 16, 12}});
  CHECK(blank.parts.empty());
  CHECK(blank.confidence() == doctest::Approx(1 / 3.0));
  CHECK_THROWS_WITH_AS(recogniser({.depth = run.frame.depth}), doctest::Contains("no camera"), InputError);
  CHECK_THROWS_WITH_AS(
      recogniser({.colour = cv::Mat3b(10, 10), .depth = run.frame.depth, .camera = run.frame.camera}),
      doctest::Contains("10x10"), InputError);
}

TEST_CASE("predict answers for a picture, a folder and a sequence") {
  const ExportedRun& run = exported_run();
  const auto first_line = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--camera", run.camera, "--depth-scale", "5000", "--json"});
    const Exit exit = run.predict(arguments);
    REQUIRE_MESSAGE(exit.code == 0, exit.err);
    return nlohmann::json::parse(exit.out.substr(0, exit.out.find('\n')));
  };
  const auto picture =
      first_line({"shots/rgb/a.png", "--depth", "shots/depth/a.png", "--min-probability", "0"});
  CHECK(picture["confidence"] ==
        doctest::Approx(std::ranges::max(run.scores("all.table", run.frames.size() - 1))));
  CHECK(picture["objects"][0]["box"].size() == 4);
  CHECK(first_line({"shots"})["probabilities"] == picture["probabilities"]);
  CHECK(first_line({"shots/depth"})["parts"] == nlohmann::json::array({"planes", "shape"}));
  CHECK(first_line({"shots/rgb"})["parts"] == nlohmann::json::array({"picture"}));

  run.folder.write("walk/rgb.txt", "1.0 ../shots/rgb/a.png\n");
  run.folder.write("walk/depth.txt", "1.01 ../shots/depth/a.png\n");
  CHECK(first_line({"walk"})["belief"] == picture["probabilities"]);

  CHECK(
      mentions(run.predict({"shots/rgb/a.png", "shots/rgb/a.png", "--annotate", "drawn"}).out, "kitchen 0."));
  CHECK(cv::imread(run.folder / "drawn/a-2.annotated.jpg").cols == run.frame.colour.cols);
}

TEST_CASE("predict names the cause of bad input, and carries on past a bad picture") {
  const ExportedRun& run = exported_run();
  const auto refuses = [&](const std::vector<std::string>& arguments, const char* cause) {
    const Exit exit = run.predict(arguments);
    CHECK(exit.code == 2);
    CHECK_MESSAGE(mentions(exit.err, cause), exit.err);
    return exit.out;
  };
  refuses({"shots"}, "--depth-scale");
  refuses({"shots", "--camera", run.camera, "--depth-scale", "1"}, "m away");
  refuses({"shots", "--camera", "525,525,319.5,239.5", "--depth-scale", "5000"},
          "give the camera for this size");
  refuses({"shots", "--camera", "525"}, "FX,FY,CX,CY");
  refuses({"nowhere.png"}, "no such file");
  run.folder.write("broken.jpg", "not a picture");
  CHECK(mentions(refuses({"broken.jpg", "shots/rgb/a.png"}, "broken.jpg"), "a.png: "));
}

}  // namespace
}  // namespace roomlab::testing
