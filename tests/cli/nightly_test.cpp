#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

/// An experiment whose one metric is the seed plus the number in a script.
struct Nightly : Lab {
  Nightly() {
    set_score("10");
    folder.write("experiments/e.toml", R"(quick = true
      stages.model = {type = "command", run = ["sh", "score.sh", "{seed}", "{metrics}", "{output}"]}
      sweep.seed = [1, 2, 3])");
  }
  void set_score(const std::string& score) const {
    folder.write("experiments/score.sh",
                 R"(echo "{\"score\": $(($1 + )" + score + R"())}" | tee "$2" > "$3")");
  }
};

TEST_CASE_FIXTURE(Nightly, "check allows the spread over seeds, and no more") {
  CHECK(mentions(roomlab({"check", "experiments"}).out, "`roomlab accept`"));
  REQUIRE(roomlab({"accept", "experiments/e.toml"}).code == 0);
  const Exit same = roomlab({"check", "experiments", "--quick", "--recompute"});
  CHECK(same.code == 0);
  CHECK(mentions(same.err, "3 stages computed"));

  set_score("8");  // Three standard errors of the difference are 2.45.
  CHECK(roomlab({"check", "experiments"}).code == 0);
  set_score("7");
  const Exit worse = roomlab({"check", "experiments"});
  CHECK(worse.code == 1);
  CHECK(mentions(worse.out, "model.score  fell from 12 to 9"));
  CHECK(mentions(worse.out, "changed is 'model [seed 1]': its code"));
  CHECK(mentions(read("results/check.xml"), "<failure message=\"fell from 12"));
  CHECK(mentions(read("results/check.md"), "| e | FAILED |"));

  folder.write("experiments/e.toml", read("experiments/e.toml") + "\ntolerances.'*.score' = 3");
  CHECK(roomlab({"check", "experiments"}).code == 0);
}

TEST_CASE_FIXTURE(Nightly, "a stage whose time alone differs is not blamed") {
  folder.write("experiments/e.toml",
               R"(stages.timer = {type = "command", run = ["sh", "time.sh", "{metrics}", "{output}"]}
    stages.model = {type = "command", inputs = "timer.output", run = ["sh", "score.sh", "1", "{metrics}", "{output}"]})");
  folder.write("experiments/time.sh", R"(echo "{\"seconds\": $$}" > "$1"; touch "$2")");
  REQUIRE(roomlab({"accept", "e"}).code == 0);
  set_score("7");
  CHECK(mentions(roomlab({"check", "e", "--recompute"}).out, "changed is 'model'"));
}

TEST_CASE_FIXTURE(Lab, "check passes a full recomputation, and fails a weakened detector") {
  folder.write("corpora/rooms.toml", R"(format = "simulated"
    simulate = "views"
    views = {building = "home", train_rooms = 4, test_rooms = 3, frames = 3})");
  folder.write("e.toml", R"(pipeline = "objects"
    tolerances."*" = 0.02
    [params]
    corpus = "rooms"
    tags = "simulated-home-tags"
    scenes = ["bedroom", "bathroom"]
    objects = ["bed", "toilet"]
    detectors = {depth = "required", folds = 2, rounds = 16, negative_windows = 600, positive_windows = 300, refiner_trees = 8, verifier_trees = 16})");
  const Exit accepted = roomlab({"accept", "e.toml", "-j", "2"});
  REQUIRE_MESSAGE(accepted.code == 0, accepted.err);
  const Exit again = roomlab({"check", "e.toml", "--recompute", "-j", "1"});
  CHECK_MESSAGE(again.code == 0, again.out);
  CHECK(mentions(again.err, " 0 cached"));
  CHECK(mentions(roomlab({"diff", "1", "2"}).out, "are the same"));

  const Exit weakened = roomlab({"check", "e.toml", "--set", "detectors.positives=1"});
  CHECK(weakened.code == 1);
  CHECK(mentions(weakened.out, "The first stage whose output changed is 'detectors': its options"));
  CHECK(mentions(weakened.out, "detectors: option positives ([] to 1). Run 2 last gave the reference"));
  CHECK(mentions(read("results/check.xml"), R"(name="detectors.map"><failure message="fell)"));
  CHECK(mentions(roomlab({"diff", "1", "3"}).out, "Accuracy on the same items"));
}

TEST_CASE_FIXTURE(Nightly, "a metric that is missing or not a number fails") {
  REQUIRE(roomlab({"accept", "experiments"}).code == 0);
  for (const auto& [json, verdict] :
       {std::pair{"{}", "is missing"}, std::pair{"{\"score\": null}", "is not a number"}}) {
    folder.write("experiments/score.sh", std::string("echo '") + json + R"(' | tee "$2" > "$3")");
    const Exit check = roomlab({"check", "experiments"});
    CHECK(check.code == 1);
    CHECK(mentions(check.out, verdict));
  }
}

TEST_CASE_FIXTURE(Lab, "a reference holds only for its own data, and missing data is skipped with a reason") {
  folder.write("corpora/words.toml", "format = 'tags'\nroot = 'words.jsonl'");
  folder.write("experiments/e.toml", "stages.tags = {type = 'import', corpus = 'words'}");
  CHECK(mentions(roomlab({"reproduce", "experiments", "--data", "data"}).out, "skipped"));
  CHECK(mentions(read("results/index.html"), "words.jsonl"));
  CHECK(roomlab({"check", "experiments", "--data", "data"}).code == 1);

  folder.write("data/words.jsonl", R"({"id": "1", "tags": ["bed"]})");
  REQUIRE(roomlab({"accept", "experiments", "--data", "data"}).code == 0);
  CHECK(roomlab({"check", "experiments", "--data", "data"}).code == 0);
  folder.write("data/words.jsonl", R"({"id": "1", "tags": ["cot"]})");
  const Exit other = roomlab({"check", "experiments", "--data", "data"});
  CHECK(other.code == 1);
  CHECK(mentions(other.out, "only for other data"));
}

TEST_CASE_FIXTURE(Nightly, "runs, diff and gc work from the ledger") {
  for (const char* score : {"10", "14"}) {
    set_score(score);
    REQUIRE(roomlab({"run", "experiments/e.toml"}).code == 0);
  }
  CHECK(mentions(roomlab({"runs", "e", "--metric", "model.score", "--plot", "p.svg"}).out, " 16\n"));
  CHECK(mentions(read("p.svg"), "<circle"));
  const std::string diff = roomlab({"diff", "1", "2"}).out;
  CHECK(mentions(diff, "model      3  differs  code of score.sh"));
  CHECK(mentions(diff, "4  0.008"));  // t = 4.899 with 4 degrees of freedom.

  folder.write("cache/sources/harvest/pictures", "");
  CHECK(mentions(roomlab({"gc", "--keep", "0", "--dry-run"}).out, "Would delete 6 folders"));
  CHECK(mentions(roomlab({"gc", "--keep", "1"}).out, "Deleted 3 folders"));
  CHECK(mentions(roomlab({"run", "experiments/e.toml"}).err, "0 stages computed"));
  CHECK(mentions(roomlab({"gc", "--keep", "0"}).out, "Deleted 3 folders"));
  CHECK(has("cache/sources/harvest/pictures"));
}

}  // namespace
}  // namespace roomlab::testing
