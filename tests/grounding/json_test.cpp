#include "roomlab/grounding/json.hpp"

#include <doctest/doctest.h>

#include "roomlab/core/error.hpp"
#include "support/support.hpp"

namespace roomlab::grounding {
namespace {

const std::string kTwoObjects = R"("objects": [{"id": 1, "x": 0, "y": 0}, {"id": 2, "x": 5, "y": 0}])";

TEST_CASE("a corpus is read with its dialogues, parts and truth") {
  const testing::Scratch scratch;
  scratch.write("notes.txt", "not a corpus");
  scratch.write("a.jsonl",
                "\xEF\xBB\xBF"
                R"({"id": 1, "speaker": "ann", "text": "call it Motor", "name": "motor", "target": 7, )"
                R"("landmark": null, "objects": [{"id": "7", "x": 10, "y": 20, "width": 4, "height": 2}, )"
                R"({"id": "b", "x": 9, "y": 20, "type": "bolt", "colour": {"red": 0.75, "blue": 0.25}, )"
                R"("part_of": 7, "true_colour": "blue"}]})"
                "\r\n\r\n"
                R"({"id": 2, "speaker": "ann", "follows": 1, "text": "", "target": "b", "landmark": [7]})");
  const std::vector<Dialogue> dialogues = read_dialogues(scratch.path());
  REQUIRE(dialogues.size() == 1);
  const auto& [speaker, scene, truth, utterances] = dialogues[0];
  CHECK(speaker == "ann");
  CHECK(scene.objects[0].region == Box{8, 19, 4, 2});
  CHECK(scene.objects[1].assembly == 0);
  CHECK(scene.objects[1].type == Distribution{{"bolt", 1}});
  CHECK(scene.objects[1].colour.at("blue") == 0.25);
  CHECK(truth[1].colour == "blue");
  REQUIRE(utterances.size() == 2);
  CHECK(utterances[0].name == "motor");
  CHECK(utterances[1].target == 1);
  CHECK(utterances[1].landmarks == std::vector{0});
}

TEST_CASE("a faulty line of a corpus is refused with its number and the cause") {
  const testing::Scratch scratch;
  const std::string start = R"({"speaker": "ann", "text": "it", )";
  const auto check = [&](const std::string& fields, const char* cause) {
    const auto file = scratch.write("c.jsonl", start + R"("id": 0, "target": 1, )" + kTwoObjects + "}\n" +
                                                   start + fields + kTwoObjects + "}\n");
    CHECK_THROWS_WITH_AS(read_dialogues(file), doctest::Contains(fmt::format("c.jsonl:2: {}", cause).c_str()),
                         InputError);
  };
  check(R"("id": 1, )", "'target' is missing");
  check(R"("id": 1, "target": [], )", "the target is not in the scene");
  check(R"("id": 0, "target": 1, )", "two utterances have the id '0'");
  check(R"("id": 1, "target": 3, )", "'target' is '3', but no object has that id");
  check(R"("id": 1, "target": 1, "landmark": 1, )", "a landmark must be");
  check(R"("id": 1, "target": 1, "name": "motor", )", "the name 'motor' does not occur");
  check(R"("id": 1, "target": 1, "follows": 9, )", "'follows' is '9'");
  check(R"("id": 1 "target": 1, )", "parse error");
}

TEST_CASE("a faulty scene is refused with the object and the cause") {
  const testing::Scratch scratch;
  const auto check = [&](const std::string& objects, const char* cause) {
    const auto file = scratch.write("s.json", R"({"objects": [)" + objects + "]}");
    CHECK_THROWS_WITH_AS(read_scene(file), doctest::Contains(cause), InputError);
  };
  check("", "s.json: a scene has from 1 to 300 objects, not 0");
  check(R"({"id": 1, "x": 0})", "objects[0]: 'y' is missing");
  check(R"({"id": 1, "x": "3", "y": 0})", "'x' must be a number");
  check(R"({"id": 1, "x": 1e300, "y": 0})", "needs a finite position");
  check(R"({"id": 1, "x": 0, "y": 0, "color": "red"})", "spelled 'colour'");
  check(R"({"id": 1, "x": 0, "y": 0, "type": {"bar": -2.3}})", "not their logarithms");
  check(R"({"id": 1, "x": 0, "y": 0, "part_of": 1})", "not itself a part");
  check(R"({"id": 1, "x": 0, "y": 0}, {"id": "1", "x": 1, "y": 0})", "two objects have the id '1'");
  check(R"({"id": 1, "x": 0, "y": 0}, {"id": 2, "x": 1, "y": 0, "touches": 1})", "the same assembly");
}

}  // namespace
}  // namespace roomlab::grounding
