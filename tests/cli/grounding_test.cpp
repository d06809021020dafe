#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

/// Two people who ask in French for one of three things, by colour or by shape.
struct FrenchTable : Lab {
  static constexpr auto kObjects =
      R"("objects": [{"id": "a", "x": 0, "y": 0, "type": "cube", "colour": "red"},)"
      R"({"id": "b", "x": 9, "y": 1, "type": "ring", "colour": "green"},)"
      R"({"id": "c", "x": 4, "y": 8, "type": "bar", "colour": "blue"}])";
  const std::string experiment = source_folder() / "experiments/real/grounding.toml";

  FrenchTable() {
    const std::array texts{"le rouge", "le vert", "le bleu", "le dé", "l'anneau", "la barre"};
    std::string lines;
    for (int i = 0; i < 120; ++i) {
      lines += fmt::format(R"({{"id": {}, "speaker": "{}", "text": "{}", "target": "{}", {}}})", i,
                           i < 60 ? "Anne" : "Luc", texts[i % 6], "abc"[i % 3], kObjects) +
               "\n";
    }
    folder.write("french.jsonl", lines);
    folder.write("french.toml",
                 "format = 'references'\nroot = 'french.jsonl'\nhierarchy.solid = ['cube', 'bar']");
    folder.write("table.json", fmt::format("{{{}}}", kObjects));
  }
};

TEST_CASE_FIXTURE(FrenchTable, "another corpus of references swaps in, and its model predicts") {
  const Exit run = roomlab({"run", experiment, "--set", "corpus=french.toml", "--out", "out"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  CHECK(nlohmann::json::parse(read("out/metrics.json")).at("top1") == 1);
  CHECK(mentions(run.out, "real data: french"));
  CHECK(mentions(read("out/report.html"), "data:image/png"));
  CHECK(mentions(read("out/score.predictions.csv"), "119,Luc,la barre,c,c,"));

  const auto predict = [&](const std::string& scene, const std::string& sentence) {
    return run_roomlab({"predict", "out/grounding.model", scene, sentence, "--json"}, folder.path());
  };
  CHECK(nlohmann::json::parse(predict("table.json", "Le VERT !").out).at("object") == "b");
  CHECK(mentions(predict("table.json", "xyzzy").err, "knows no word"));
  CHECK(predict("french.toml", "le vert").code == 2);
}

TEST_CASE_FIXTURE(FrenchTable, "a corpus of references that is absent is refused before any work") {
  const Exit run = roomlab({"run", experiment, "--data", ".", "--out", "out"});
  CHECK(run.code == 2);
  CHECK(mentions(run.err, "clp-research/pentoref"));
}

}  // namespace
}  // namespace roomlab::testing
