#include <fmt/format.h>

#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

/// A simulated corpus of a few frames.
std::string few_views(const char* building) {
  return fmt::format(
      "format = 'simulated'\nsimulate = 'views'\n"
      "views = {{building = '{}', train_rooms = 3, test_rooms = 1, frames = 2}}",
      building);
}

TEST_CASE_FIXTURE(Lab, "two corpora make one model, with a room and an object of each") {
  folder.write("corpora/homes.toml", few_views("home"));
  folder.write("corpora/offices.toml", few_views("office"));
  folder.write("e.toml", R"(pipeline = "rooms_and_objects"
    export."m.model" = "bundle.model"
    [params]
    corpus = ["homes", "offices"]
    scenes = ["bedroom", "office"]
    objects = ["bed", "monitor"]
    picture.describe = {words = 4, dimensions = 8}
    detectors = {folds = 2, rounds = 16, negative_windows = 600, positive_windows = 300, refiner_trees = 8, verifier_trees = 16})");
  const Exit run = roomlab({"run", "e.toml"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  CHECK(has("results/e/m.model"));
  CHECK(mentions(run.out, "simulated data: homes, offices"));
  CHECK(mentions(read("results/e/split.split.csv"), "bedroom,3,6,1,2,simulated\noffice,3,6,1,2"));
  CHECK(mentions(roomlab({"inspect", "homes", "homes"}).err, "is listed twice"));
}

TEST_CASE_FIXTURE(Lab, "a fault in a file that a stage brought in is reported under the file's name") {
  folder.write("corpora/homes.toml", few_views("home"));
  folder.write("my features.csv", "id,a\n1,tall");
  folder.write("e.toml", R"(stages.data = {type = "import", corpus = "homes"}
    stages.mine = {type = "file", path = "my features.csv"}
    stages.features = {type = "import_features", file = "mine.file", frames = "data.corpus"})");
  CHECK(mentions(roomlab({"run", "e.toml"}).err, "my features.csv:2: 'tall'"));
}

TEST_CASE_FIXTURE(Lab, "inspect and fetch read a corpus of descriptions") {
  folder.write("talk.toml", "format = 'references'\nroot = 'talk.jsonl'\nhierarchy.toy = ['cube']");
  folder.write("talk.jsonl", R"({"id": 1, "speaker": "a", "text": "cube", "target": "b", )"
                             R"("objects": [{"id": "b", "x": 0, "y": 0, "type": "cube"}]})");
  const std::string facts = roomlab({"inspect", "talk.toml", "--json"}).out;
  CHECK(mentions(facts, R"("frames": 0)"));
  CHECK(mentions(facts, R"("utterances": 1)"));
  CHECK(mentions(run_roomlab({"fetch", "talk.toml"}, folder.path()).out, "talk is at"));
}

}  // namespace
}  // namespace roomlab::testing
