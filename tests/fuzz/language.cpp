// Table-top scenes, what is said of them, the model that joins the two, and captions.

#include "fuzz/target.hpp"
#include "roomlab/core/soundness.hpp"
#include "roomlab/grounding/json.hpp"
#include "roomlab/grounding/train.hpp"
#include "roomlab/shapes/nouns.hpp"
#include "support/forgery.hpp"

namespace roomlab::fuzz {
namespace {

const std::string kSentence = "take the red cube left of the bar";
const std::string kDialogue =
    R"({"id": 1, "speaker": "a", "text": ")" + kSentence +
    R"(", "target": 1, "landmark": [2], "objects": [)"
    R"({"id": 1, "x": 0, "y": 0, "width": 2, "height": 1e0, "type": "cube", "colour": {"red": 0.9, "blue": 0.1}}, )"
    R"({"id": 2, "x": 5, "y": 1, "type": "bar", "colour": "blue", "true_type": "bar", "name": "wing"}, )"
    R"({"id": 3, "x": 5, "y": 2, "part_of": 2, "touches": 4}, {"id": "4", "x": 6, "y": 1, "part_of": 2}]})";
const std::string kReply =
    R"({"id": 2, "speaker": "a", "follows": 1, "text": "the bar is the tail", "target": 2, "name": "tail"})";

grounding::Model learn_from(std::string_view lines) {
  const testing::Scratch scratch;
  return grounding::train({.dialogues = grounding::read_dialogues(scratch.write("lines", lines))},
                          {.subwords = false, .epochs = 1}, {});
}

const grounding::Model& table_model() {
  static const grounding::Model model = learn_from(kDialogue + "\n" + kReply);
  return model;
}

grounding::Scene table_scene() { return grounding::read_scene(folder().write("scene", kDialogue)); }

void listen(const grounding::Model& model, grounding::Scene scene, std::string_view text) {
  allowing_refusal([&] {
    const grounding::Interpretation heard = converse(model, scene, text);
    expect(has_length(heard.posterior, scene.objects.size()), "a finite chance for each object");
    to_string(heard.match, scene);
  });
}

const Target kDialogues(
    "dialogues", [] { return Texts{kDialogue + "\n" + kReply}; },
    [](std::string_view input) {
      grounding::read_dialogues(folder().write("lines", input));
      allowing_refusal([&] { learn_from(input); });
    });

const Target kTableScene(
    "table_scene", [] { return Texts{kDialogue}; },
    [](std::string_view input) {
      listen(table_model(), grounding::read_scene(folder().write("scene", input)), kSentence);
    });

const Target kSpeech(
    "sentence", [] { return Texts{kSentence, "the bar is the \"tail\". Äh, größer!"}; },
    [](std::string_view input) { listen(table_model(), table_scene(), input); });

const Target kGroundingModel(
    "grounding_model", [] { return Texts{testing::body_of(table_model())}; },
    [](std::string_view input) {
      listen(testing::load_forged<grounding::Model>(folder(), input), table_scene(), kSentence);
    });

const Target kCaption(
    "caption", [] { return Texts{"Table lamp\u00a0with shelves \u2013 sofa-bed, grey", "chaise longue"}; },
    [](std::string_view input) {
      allowing_refusal([&] {
        const shapes::NounFinder finder(
            {.extra_nouns = {"chaise longue", "x" + std::string(input.substr(0, 9))}});
        expect(all_below(finder.find(input), std::ssize(finder.nouns())), "listed nouns");
      });
    });

}  // namespace
}  // namespace roomlab::fuzz
