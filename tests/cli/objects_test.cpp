#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "lab.hpp"

namespace roomlab::testing {
namespace {

/// A few simulated offices, a short walk through others, and the stages up to the priors.
struct OfficeLab : Lab {
  OfficeLab() {
    folder.write("rooms.toml", R"(format = "simulated"
simulate = "views"
[views]
building = "office"
train_rooms = 4
test_rooms = 3
frames = 2
)");
    folder.write("stroll.toml", R"(format = "simulated"
simulate = "walk"
[walk]
building = "office"
rooms = 1
rate = 0.5
)");
  }

  Exit run(const std::string& rest) const {
    folder.write("office.toml", R"(title = "Offices"
pipeline = "objects"
[params]
corpus = "rooms.toml"
tags = "simulated-office-tags"
"split.folds" = 2
"detectors.depth" = "required"
"detectors.folds" = 2
"detectors.mirror" = false
"detectors.rounds" = 8
"detectors.positive_windows" = 100
"detectors.negative_windows" = 200
"detectors.mining_rounds" = 0
"detectors.refiner_trees" = 0
"detectors.verifier_trees" = 0
)" + rest);
    return roomlab({"run", "office.toml", "--out", "out"});
  }
};

TEST_CASE("the objects pipeline runs from simulated rooms to searches and a walk") {
  const OfficeLab lab;
  const Exit exit = lab.run(R"(
[stages.oracle]
pipeline = "true_objects"
report_as = ""
train = "split.train"
frames = "split.frames"
truth = "split.truth"
priors = "priors.priors"
[stages.perfect]
type = "average_precision"
detections = "oracle.true_boxes.detections"
truth = "split.truth"
[stages.tests]
type = "compare"
scores = ["oracle.true_infer.scores", "infer.scores"]
names = ["true", "found"]
truth = "split.truth"
[stages.search]
pipeline = "search"
report_as = ""
train = "split.train"
frames = "split.frames"
truth = "split.truth"
detectors = "detectors.model"
detections = "detect.detections"
errors = "errors.tables"
model = "infer.model"
[stages.walks]
pipeline = "walks"
report_as = ""
walk = "stroll.toml"
detectors = "detectors.model"
model = "infer.model"
)");
  REQUIRE_MESSAGE(exit.code == 0, exit.err);
  CHECK(mentions(exit.out, "objects: Confusion matrix"));
  CHECK(lab.read("out/objects.predictions.csv").starts_with("id,room,truth,predicted,office,"));
  CHECK(mentions(lab.read("out/report.html"), "Belief over time"));

  const auto metrics = nlohmann::json::parse(lab.read("out/metrics.json"));
  const auto figure = [&](const char* name) { return metrics.at(name).get<double>(); };
  CHECK(figure("perfect.map") == 1);
  CHECK(figure("true_objects.accuracy") > 0.6);
  CHECK(figure("tests.difference.true.found") ==
        doctest::Approx(figure("true_objects.accuracy") - figure("objects.accuracy")));
  // Live detectors, recorded ones and plain inference are three routes to the same answers.
  CHECK(figure("speedup.full_accuracy") == doctest::Approx(figure("objects.accuracy")));
  CHECK(figure("orders.accuracy.all") == doctest::Approx(figure("objects.accuracy")));
  CHECK(figure("speedup.accuracy") == doctest::Approx(figure("orders.accuracy.gain_per_cost")));
  CHECK(figure("filter.visits") >= 2);

  CHECK_FALSE(mentions(exit.err, "not held out"));
  CHECK(mentions(lab.run("\"detect.frames\" = \"data.corpus\"\n").err, "not held out"));

  const Exit misspelt = lab.run("\"priors.objects\" = [\"door\", \"urinel\"]\n");
  CHECK(misspelt.code != 0);
  CHECK(mentions(misspelt.err, "no tag record mentions the object 'urinel' (nearest tags: urinal"));
}

TEST_CASE("priors never count test rooms, even if the tags are the corpus itself") {
  const OfficeLab lab;
  lab.folder.write("priors.toml", R"([stages]
data = { type = "import", corpus = "rooms.toml" }
split = { type = "split", corpus = "data.corpus", own_split = false }
priors = { type = "priors", tags = "data.corpus", corpus = "split.train", allow_unmentioned = true }
)");
  const Exit exit = lab.roomlab({"run", "priors.toml", "--out", "out"});
  REQUIRE_MESSAGE(exit.code == 0, exit.err);
  const auto metrics = nlohmann::json::parse(lab.read("out/metrics.json"));
  CHECK(metrics.at("priors.photos") == metrics.at("split.train_frames"));
  CHECK(mentions(exit.err, "only its training frames are counted"));
}

}  // namespace
}  // namespace roomlab::testing
