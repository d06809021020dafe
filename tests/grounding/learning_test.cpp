#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/grounding/generate.hpp"
#include "roomlab/grounding/json.hpp"
#include "roomlab/grounding/train.hpp"
#include "support/support.hpp"

namespace roomlab::grounding {
namespace {

const Model& kit_model() {
  static const Model model =
      train(generate({.scenes = 400, .objects = 8, .verbal_errors = 0.02, .other_side = 0.3}, Seed{1}),
            {.epochs = 5}, {});
  return model;
}

Object part(const std::string& id, float x, float y, const std::string& colour, const std::string& type) {
  return {id, {x - 1.5F, y - 1.5F, 3, 3}, {{type, 1}}, {{colour, 1}}};
}

/// Five blue cubes, of which only their surroundings tell one from another, and two assemblies.
Scene kit_table() {
  Scene scene{{part("left", 10, 10, "blue", "cube"), part("ring", 20, 10, "purple", "ring"),
               part("right", 30, 10, "blue", "cube"), part("front", 20, 20, "blue", "cube"),
               part("middle", 45, 35, "blue", "cube"), part("tyre", 70, 10, "white", "tyre"),
               part("flanked", 80, 10, "blue", "cube"), part("rim", 90, 10, "red", "rim")}};
  for (const auto& [colour, x] : {std::pair{"red", 10.0F}, {"green", 80.0F}}) {
    const int assembly = static_cast<int>(scene.objects.size());
    const std::string id = colour;
    scene.objects.push_back({id + " assembly", {x - 5, 56, 10, 8}, {{"assembly", 1}}});
    scene.objects.push_back(part(id + " bar", x, 60, "wooden", "three-hole bar"));
    scene.objects.push_back(part(id + " bolt", x + 3, 58, colour, "round bolt"));
    scene.objects[assembly + 1].assembly = scene.objects[assembly + 2].assembly = assembly;
    scene.objects[assembly + 1].touches = {assembly + 2};
  }
  return scene;
}

std::string meant(Scene& scene, const std::string& text) {
  return scene.objects[converse(kit_model(), scene, text).ranking.front()].id;
}

double share_found(const Answers& answers, const Corpus& corpus) {
  const auto found = std::ranges::count_if(answers.items, [&](const Answer& answer) {
    return answer.heard.ranking.front() == question_of(answer, corpus).utterance.target;
  });
  return 1.0 * found / std::ssize(answers.items);
}

TEST_CASE("relations and places pick among objects that look alike") {
  Scene scene = kit_table();
  CHECK(meant(scene, "the cube left of the ring") == "left");
  CHECK(meant(scene, "take the block to the right of the purple washer") == "right");
  CHECK(meant(scene, "the blue cube in front of the ring") == "front");
  CHECK(meant(scene, "the cube in the middle") == "middle");
  CHECK(meant(scene, "the cube near the tyre") == "flanked");
  CHECK(to_string(interpret(kit_model(), scene, "the thing between the tyre and the rim").match, scene) ==
        "flanked, between tyre, between rim");
}

TEST_CASE("the wording selects parts or whole objects") {
  Scene scene = kit_table();
  CHECK(to_string(interpret(kit_model(), scene, "the bar attached to the green bolt").match, scene) ==
        "green bar, touching green bolt");
  CHECK(meant(scene, "the assembly with the red bolt") == "red assembly");
}

TEST_CASE("a relation that fits only from the other side moves the speaker there") {
  const Scene scene{{part("ring", 0, 0, "purple", "ring"), part("cube", 10, 0, "blue", "cube"),
                     part("rim", 10, 10, "red", "rim"), part("tyre", 0, 10, "white", "tyre")}};
  const auto frames = [&](const char* text) { return interpret(kit_model(), scene, text).frames; };
  CHECK(frames("the blue cube right of the purple ring and behind the red rim")[0] > 0.9);
  CHECK(frames("the blue cube left of the purple ring and in front of the red rim")[2] > 0.5);
}

TEST_CASE("an unknown noun means object") {
  const Interpretation unknown = interpret(kit_model(), kit_table(), "the purple xyzzy");
  CHECK(unknown.ranking.front() == 1);
  CHECK(unknown.known_words == 2);
}

TEST_CASE("a noun of the hierarchy covers every type under it") {
  const Scene scene{{part("a", 0, 0, "wooden", "five-hole bar"), part("b", 9, 9, "wooden", "seven-hole bar"),
                     part("c", 0, 9, "blue", "cube")}};
  const std::vector<double> posterior = interpret(kit_model(), scene, "the long thing").posterior;
  CHECK(std::min(posterior[0], posterior[1]) > 4 * posterior[2]);
}

TEST_CASE("a name given in one utterance refers in the next") {
  Scene scene = kit_table();
  CHECK(meant(scene, "the assembly with the green bolt is called Spoiler") == "green assembly");
  CHECK(meant(scene, "we call the assembly with the red bolt the rear axle") == "red assembly");
  CHECK(scene.objects[8].name == "rear axle");
  CHECK(meant(scene, "give me the spoiler") == "green assembly");
  CHECK(meant(scene, "the bar of the rear axle") == "red bar");
  CHECK(meant(scene, "the bar of the spoiler") == "green bar");
}

TEST_CASE("a sufficient description corrects the recogniser") {
  Scene scene = kit_table();
  scene.objects[6] = part("flanked", 80, 10, "yellow", "hexagonal bolt");
  CHECK(interpret(kit_model(), scene, "").types[6].label == "hexagonal bolt");
  const Interpretation result =
      interpret(kit_model(), scene, "the yellow slotted bolt between the tyre and the rim");
  CHECK(result.ranking.front() == 6);
  CHECK(result.types[6].label == "round bolt");
  CHECK(result.types[0].label == "cube");
}

TEST_CASE("degenerate scenes and long texts get a distribution") {
  std::string ramble;
  for (int i = 0; i < 80; ++i) ramble += "red cube left of the ring ";
  const Object cube = part("a", 0, 0, "red", "cube");
  for (const Scene& scene : {Scene{{cube}}, Scene{{cube, {.id = "b", .region = cube.region}}}, kit_table()}) {
    for (const std::string& text :
         {std::string(), std::string("the cube between the ring and the rim"), ramble}) {
      const Interpretation result = interpret(kit_model(), scene, text);
      CHECK(std::reduce(result.posterior.begin(), result.posterior.end()) == doctest::Approx(1));
      CHECK(result.match.probability > 0);
    }
  }
  CHECK_THROWS_WITH_AS(interpret(kit_model(), {{part("a", 0, 0, "red", "cub")}}, "it"),
                       doctest::Contains("did you mean 'cube'?"), InputError);
}

TEST_CASE("a saved model gives the same answers, and an inconsistent one is refused") {
  const testing::Scratch scratch;
  save_model(scratch / "m", kit_model());
  auto model = load_model<Model>(scratch / "m");
  CHECK(interpret(model, kit_table(), "the cube behind the ring").posterior ==
        interpret(kit_model(), kit_table(), "the cube behind the ring").posterior);
  model.lexicon.values.pop_back();
  save_model(scratch / "m", model);
  CHECK_THROWS_AS(load_model<Model>(scratch / "m"), InputError);
}

TEST_CASE("a language in another script is learned as well") {
  Corpus corpus = generate({.speakers = 2, .scenes = 300, .objects = 8, .assemblies = 0}, Seed{2});
  const double english = share_found(leave_speakers_out(corpus, {"s2"}, {.epochs = 5}, {}), corpus);
  for (Dialogue& dialogue : corpus.dialogues) {
    std::string& text = dialogue.utterances[0].text;
    std::string cyrillic;
    for (const char letter : text) {
      cyrillic +=
          letter < 'a' ? std::string(" ") : std::string{'\xD0', static_cast<char>(0x90 + letter - 'a')};
    }
    text = cyrillic;
  }
  CHECK(english > 0.55);
  CHECK(share_found(leave_speakers_out(corpus, {"s2"}, {.epochs = 5}, {}), corpus) > english - 0.02);
}

TEST_CASE("a speaker's answers depend neither on their labels nor on the number of threads") {
  Corpus corpus = generate({.speakers = 3, .scenes = 25, .objects = 5}, Seed{3});
  const Options quick{.epochs = 2, .sparsity = 1};
  const Answers all = leave_speakers_out(corpus, {}, quick, Seed{4});
  for (Dialogue& dialogue : std::span(corpus.dialogues).first(25)) {
    std::ranges::reverse(dialogue.truth);
    for (Utterance& utterance : dialogue.utterances) utterance = {.text = utterance.text};
  }
  with_threads(1, [&] {
    for (std::size_t i = 0; const Answer& answer : leave_speakers_out(corpus, {"s1"}, quick, Seed{4}).items) {
      CHECK(answer.heard.posterior == all.items[i++].heard.posterior);
    }
  });
  CHECK_THROWS_WITH(leave_speakers_out(corpus, {"s4"}, quick, {}), doctest::Contains("no speaker 's4'"));
  corpus.hierarchy["bar"].emplace_back("bar");
  CHECK_THROWS_WITH(train(corpus, quick, {}), doctest::Contains("'bar' under itself"));
}

TEST_CASE("the generator makes errors at the rates asked for, in the same scenes") {
  const Corpus noisy = generate({.objects = 10}, Seed{5});
  const Corpus clean =
      generate({.objects = 10, .verbal_errors = 0, .type_errors = 0, .colour_errors = 0}, Seed{5});
  double parts = 0;
  double types = 0;
  double colours = 0;
  double said = 0;
  double heard = 0;
  for (std::size_t d = 0; d < clean.dialogues.size(); ++d) {
    for (std::size_t i = 0; const Object& seen : noisy.dialogues[d].scene.objects) {
      const Object& real = clean.dialogues[d].scene.objects[i++];
      REQUIRE(seen.region == real.region);
      parts += real.colour.empty() ? 0 : 1;
      types += seen.type == real.type ? 0 : 1;
      colours += seen.colour == real.colour ? 0 : 1;
    }
    for (const char* word : {"red ", "wooden ", "white ", "blue ", "green ", "yellow ", "orange "}) {
      if (clean.dialogues[d].utterances[0].text.find(word) == std::string::npos) continue;
      ++said;
      heard += noisy.dialogues[d].utterances[0].text.find(word) == std::string::npos ? 0 : 1;
    }
  }
  CHECK(std::abs(types / parts - 0.15) < 0.015);
  CHECK(std::abs(colours / parts - 0.09) < 0.015);
  CHECK(std::abs(1 - heard / said - 0.21) < 0.05);
}

TEST_SUITE("real data") {
  TEST_CASE("an unheard German speaker is understood") {
    const Corpus corpus{read_dialogues(testing::data_folder() / "references/take-cv.jsonl")};
    CHECK(corpus.dialogues.size() == 768);
    CHECK(share_found(leave_speakers_out(corpus, {"r4"}, {}, Seed{1}), corpus) > 0.7);
  }
}

}  // namespace
}  // namespace roomlab::grounding
