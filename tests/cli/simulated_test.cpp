// Simulated corpora through the real program, checked against the geometry that made them.

#include <nlohmann/json.hpp>

#include "cli/lab.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/geometry/planes.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::testing {
namespace {

/// A few simulated homes, and an experiment that recognises their rooms from objects and from planes.
struct SimulatedHomes : Lab {
  SimulatedHomes() {
    folder.write("corpora/homes.toml", R"(format = "simulated"
      simulate = "views"
      seed = 3
      views = {building = "home", scenes = ["bedroom", "dining room"], train_rooms = 10, test_rooms = 8, frames = 2})");
    folder.write("corpora/words.toml", R"(format = "simulated"
      simulate = "tags"
      tags = {building = "home", per_scene = 200})");
    folder.write("import.toml", R"(stages.data = {type = "import", corpus = "homes"}
      export."homes.sqlite" = "data.corpus")");
    folder.write("rooms.toml", R"(pipeline = "objects"
      stages.planes = {pipeline = "planes", train = "split.train", frames = "split.frames"}
      stages.shape = {type = "evaluate", scores = "planes.classify.scores", truth = "split.truth"}
      [params]
      corpus = "homes"
      tags = "words"
      objects = ["bed", "chair"]
      "split.folds" = 2
      "detectors.depth" = "required"
      "detectors.folds" = 2
      "detectors.rounds" = 16
      "detectors.positive_windows" = 400
      "detectors.negative_windows" = 1000)");
  }

  /// The corpus that the program writes.
  Dataset imported() const {
    REQUIRE(roomlab({"run", "import.toml", "--set", "seed=5"}).code == 0);
    return corpus::open_dataset(folder / "results/import/homes.sqlite");
  }

  /// The same rooms, from the library.
  static simulate::Simulation original() {
    const simulate::Recipe recipe{
        .seed = 3, .views = {{{simulate::Building::home, {"bedroom", "dining room"}}, 10, 8}, 2}};
    return simulate::simulate_views(recipe.views, recipe.combined_with({5}));
  }
};

void check_depth(const Frame& frame, const Record& record, const simulate::Truth& truth) {
  const cv::Mat1f deviation = 0.001 + 0.0012 * truth.depth.mul(truth.depth);
  const cv::Mat1b measured = frame.depth > 0;
  CHECK(cv::countNonZero(measured) > 0.5 * measured.total());
  CHECK(cv::countNonZero(measured & (cv::abs(frame.depth - truth.depth) > 3.2 * deviation)) == 0);
  // With the stored camera and pose, a level plane at the camera's height below it is at z = 0.
  for (std::size_t i = 0; i < truth.planes.size(); ++i) {
    const simulate::TruePlane& plane = truth.planes[i];
    if (plane.pixels < 1000 || plane.normal.dot(truth.floor.up) < 0.999 ||
        std::abs(plane.distance - truth.floor.camera_height) > 1e-3)
      continue;
    std::vector<cv::Point> pixels;
    cv::findNonZero(measured & (truth.plane == static_cast<double>(i)), pixels);
    double height = 0;
    for (const cv::Point& pixel : pixels) {
      const cv::Vec3f point = frame.camera.back_project(pixel.x, pixel.y, frame.depth(pixel));
      height += (record.pose->world_from_camera * point + record.pose->position)[2];
    }
    CHECK(std::abs(height / pixels.size()) < 1e-3);
  }
}

/// Whether a patch has most of the largest true plane's area, and its position.
bool finds_largest_plane(const Frame& frame, const simulate::Truth& truth) {
  const simulate::TruePlane largest = std::ranges::max(truth.planes, {}, &simulate::TruePlane::pixels);
  return std::ranges::any_of(geometry::extract_planes(frame).patches,
                             [&largest](const geometry::Patch& patch) {
                               return patch.pixels > largest.pixels / 2 &&
                                      patch.normal.dot(largest.normal) > std::cos(2 * CV_PI / 180) &&
                                      std::abs(largest.normal.dot(patch.centre) + largest.distance) < 0.03;
                             });
}

TEST_CASE_FIXTURE(SimulatedHomes, "an imported corpus has the depth, boxes and planes of its rooms") {
  const Dataset stored = imported();
  const simulate::Simulation rooms = original();
  REQUIRE(stored.size() == 72);
  int planes_found = 0, boxes = 0;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const Record& record = stored.records[i];
    REQUIRE(record.id == rooms.dataset.records[i].id);
    const Frame frame = stored.load(i);
    simulate::Truth truth = rooms.truth(i);
    check_depth(frame, record, truth);
    planes_found += finds_largest_plane(frame, truth);

    std::erase_if(truth.sightings, [&](const simulate::Sighting& seen) {
      return std::ranges::count(stored.objects, seen.name) == 0;
    });
    REQUIRE(record.annotations.size() == truth.sightings.size());
    for (std::size_t k = 0; k < truth.sightings.size(); ++k, ++boxes) {
      CHECK(stored.objects[record.annotations[k].object] == truth.sightings[k].name);
      CHECK(record.annotations[k].box == truth.sightings[k].box);
    }
  }
  CHECK(boxes > 100);
  CHECK(planes_found >= 66);
}

TEST_CASE_FIXTURE(SimulatedHomes,
                  "rooms are recognised alike on any number of threads, and tables say simulated") {
  const Exit one = roomlab({"run", "rooms.toml", "-j", "1", "--out", "one"});
  REQUIRE_MESSAGE(one.code == 0, one.err);
  REQUIRE(roomlab({"run", "rooms.toml", "-j", "2", "--out", "two", "--recompute"}).code == 0);
  CHECK(mentions(one.out, "imulated"));

  const auto metrics = nlohmann::json::parse(read("one/metrics.json"));
  CHECK(metrics["objects.accuracy"] > 0.65);
  CHECK(metrics["shape.accuracy"] > 0.65);
  CHECK(read("one/metrics.json") == read("two/metrics.json"));
  int predictions = 0, tables = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "one")) {
    const std::filesystem::path name = entry.path().lexically_relative(folder / "one");
    CAPTURE(name);
    if (name.extension() == ".csv") {
      CHECK(read("one" / name) == read("two" / name));
      predictions += mentions(name, "predictions");
    } else if (name.extension() == ".md" || name.extension() == ".tex") {
      CHECK(mentions(read("one" / name), "imulated"));
      ++tables;
    }
  }
  CHECK(predictions == 2);
  CHECK(tables >= 4);
}

TEST_CASE_FIXTURE(Lab, "mistakes in a simulated manifest are named before any work") {
  const auto complaint = [this](const std::string& lines) {
    folder.write("m.toml", "format = \"simulated\"\n" + lines);
    const Exit exit = roomlab({"inspect", "m.toml"});
    CHECK(exit.code == 2);
    CHECK(mentions(exit.err, "m.toml"));
    return exit.err;
  };
  CHECK(mentions(complaint("views.scenes = [\"kitchen\"]"), "no scene 'kitchen'"));
  CHECK(mentions(complaint("views.train_room = 3"), "views.train_rooms"));
  CHECK(mentions(complaint("views.frames = 0"), "views.frames"));
  CHECK(mentions(complaint("walk.rooms = 2"), "needs simulate = \"walk\""));
  CHECK(mentions(complaint("root = \"rooms\""), "'root'"));
}

}  // namespace
}  // namespace roomlab::testing
