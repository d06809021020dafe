#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "lab.hpp"

namespace roomlab::testing {
namespace {

constexpr auto kPlaneExperiment = R"(
title = "Planes"
pipeline = "plane_protocols"
[params]
corpus = "rooms.toml"
"catego_split.fold_by" = "frames"
"recog_split.held_out" = 0.25
[variants.paper]
[variants.metric]
preset = "default"
features = ["levels", "uprights", "tilts"]
classifier = "svm"
)";

TEST_CASE("planes recognise rooms that they have seen, and the report shows the patches") {
  const Lab lab;
  lab.folder.write("rooms.toml", "format = 'simulated'\nsimulate = 'sweeps'\n[sweeps]\nframes = 32\n");
  lab.folder.write("experiment.toml", kPlaneExperiment);
  const Exit run = lab.roomlab({"run", "experiment.toml", "--out", "out"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  const auto metrics = nlohmann::json::parse(lab.read("out/metrics.json"));
  CHECK(metrics.at("metric.recog.accuracy").get<double>() > 0.85);
  CHECK(metrics.at("paper.recog.accuracy").get<double>() > 0.5);
  CHECK(metrics.at("paper.new_rooms.segment.coverage").get<double>() > 0.4);
  CHECK(mentions(lab.read("out/report.html"), "Planar patches"));
}

TEST_CASE("planes refuse photos without depth, and features that do not exist") {
  const Lab lab;
  lab.folder.write("rooms.toml",
                   "format = 'simulated'\nsimulate = 'sweeps'\n[sweeps]\nframes = 8\nsensor = 'photo'\n");
  lab.folder.write("experiment.toml", kPlaneExperiment);
  const Exit misspelt = lab.roomlab({"run", "experiment.toml", "--out", "out", "--set", "features=FV5"});
  CHECK(misspelt.code == 2);
  CHECK(mentions(misspelt.err, "FV5"));
  const Exit flat = lab.roomlab({"run", "experiment.toml", "--out", "out", "--only", "paper"});
  CHECK(flat.code != 0);
  CHECK(mentions(flat.err, "has no depth"));
}

}  // namespace
}  // namespace roomlab::testing
