#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <ranges>
#include <span>

#include "cli/predictor.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/grounding/interpret.hpp"
#include "roomlab/grounding/json.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

using grounding::Interpretation;

/// The verdict, with what the recogniser said if that differs.
std::string with_correction(const grounding::Verdict& verdict, const grounding::Distribution& report) {
  const std::string seen = grounding::best_class(report);
  if (seen.empty()) return verdict.probability > 0.5 ? verdict.label + " (not seen)" : "unknown";
  return label_key(seen) == label_key(verdict.label) ? seen
                                                     : fmt::format("{} (seen as {})", verdict.label, seen);
}

std::string interpretation_text(const Interpretation& result, const grounding::Scene& scene,
                                const std::string& sentence, int top) {
  Table table{.header = {"Object", "Probability", "Type", "Colour"}};
  for (const int i : result.ranking | std::views::take(top)) {
    const grounding::Object& object = scene.objects[i];
    table.rows.push_back({object.id, result.posterior[i], with_correction(result.types[i], object.type),
                          with_correction(result.colours[i], object.colour)});
  }
  std::string text = fmt::format("\"{}\"\n{}match: {} ({:.2f})\n", sentence, report::to_terminal(table),
                                 grounding::to_string(result.match, scene), result.match.probability);
  if (result.name.empty()) return text;
  return text +
         fmt::format("{} is now called \"{}\"\n", scene.objects[result.ranking.front()].id, result.name);
}

std::string interpretation_json(const Interpretation& result, const grounding::Scene& scene,
                                const std::string& sentence) {
  using Json = nlohmann::ordered_json;
  Json ranking = Json::array();
  for (const int i : result.ranking) {
    ranking.push_back({{"id", scene.objects[i].id},
                       {"probability", result.posterior[i]},
                       {"type", result.types[i].label},
                       {"type_probability", result.types[i].probability},
                       {"colour", result.colours[i].label},
                       {"colour_probability", result.colours[i].probability}});
  }
  Json references = Json::array();
  for (const auto& [object, relation] : result.match.references) {
    references.push_back({{"id", scene.objects[object].id}, {"relation", relation}});
  }
  const Json match{{"intended", scene.objects[result.match.intended].id},
                   {"references", references},
                   {"probability", result.match.probability}};
  return Json{{"text", sentence},        {"object", scene.objects[result.ranking.front()].id},
              {"name", result.name},     {"match", match},
              {"frames", result.frames}, {"ranking", ranking}}
      .dump();
}

class PredictGrounding : public Command {
 public:
  void describe(Flags flags) override {
    flags("top", boost::program_options::value(&top_)->default_value(top_), "How many objects to list.");
    flags("json", boost::program_options::bool_switch(&json_),
          "One JSON line a sentence, with every object.");
  }

  int run(const std::vector<std::string>& operands) override {
    if (top_ < 1) throw InputError("--top must be at least 1, not {}", top_);
    const auto model = load_model<grounding::Model>(operands[0]);
    grounding::Scene scene = grounding::read_scene(operands[1]);
    for (const std::string& sentence : std::span(operands).subspan(2)) {
      const Interpretation result = grounding::converse(model, scene, sentence);
      if (result.known_words == 0)
        std::cerr << fmt::format("roomlab: the model knows no word of \"{}\"\n", sentence);
      std::cout << (json_ ? interpretation_json(result, scene, sentence)
                          : interpretation_text(result, scene, sentence, top_))
                << '\n';
    }
    return kDone;
  }

 private:
  int top_ = 3;
  bool json_ = false;
};

const PredictorRegistration<PredictGrounding> kPredictGrounding(
    grounding::Model::kFileKind, "MODEL SCENE SENTENCE...",
    "Finds the object that a sentence means. Quote each sentence; names carry from one to the next.",
    "roomlab predict grounding.model table.json \"the bolt left of the red cube\"");

}  // namespace
}  // namespace roomlab::cli
