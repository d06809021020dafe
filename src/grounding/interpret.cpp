#include "roomlab/grounding/interpret.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "grounding/network.hpp"
#include "grounding/vision.hpp"

namespace roomlab::grounding {
namespace {

Verdict likeliest(const Attribute& attribute, const Eigen::VectorXd& probabilities) {
  int best = 0;
  const double probability = probabilities.maxCoeff(&best);
  return {attribute.classes[best], probability};
}

/// Puts the relations into words, by inferring them with the selected objects as evidence.
Match explain(Network network, const Selection& selection) {
  Match match{.intended = selection.intended, .probability = selection.probability};
  std::vector<int> objects{selection.intended};
  std::ranges::remove_copy(selection.references, std::back_inserter(objects), kNoObject);
  if (objects.size() == 1) return match;

  std::erase_if(network.branches,
                [&](const Branch& branch) { return branch.phrases.size() != objects.size(); });
  for (Branch& branch : network.branches) {
    for (std::size_t p = 0; p < objects.size(); ++p) {
      branch.phrases[p].selection *= Eigen::VectorXd::Unit(network.layout.objects, objects[p]).array();
    }
  }
  const Posterior posterior = infer(network);
  int best = 0;
  for (std::size_t p = 1; p < objects.size(); ++p) {
    Eigen::ArrayXd relations = Eigen::ArrayXd::Zero(kRelations);
    for (const auto& sums : posterior.branches) relations += sums[p].values.tail(kRelations);
    if (best != kBetween) relations.maxCoeff(&best);
    match.references.push_back({objects[p], std::string(kRelationNames[best])});
  }
  return match;
}

/// The new name in the text, if the readings that agree on one are likelier than those that agree on
/// any other, or on none.
std::string given_name(const Sentence& sentence, std::span<const Reading> readings,
                       const Posterior& posterior) {
  Distribution names;
  for (std::size_t r = 0; r < readings.size(); ++r) {
    Words words;
    for (std::size_t i = 0; i < sentence.words.size(); ++i) {
      if (readings[r].tags[i].role == kNameWord && sentence.named[i] == kNoObject) {
        words.push_back(sentence.words[i]);
      }
    }
    names[fmt::format("{}", fmt::join(words, " "))] += posterior.branches[r][0].selected.sum();
  }
  return best_class(names);
}

}  // namespace

std::string to_string(const Match& match, const Scene& scene) {
  std::string text = scene.objects[match.intended].id;
  for (const auto& [object, relation] : match.references) {
    text += fmt::format(", {} {}", relation, scene.objects[object].id);
  }
  return text;
}

Interpretation interpret(const Model& model, const Scene& scene, std::string_view text) {
  scene.check();
  const Sentence sentence = read_sentence(text, scene);
  const std::vector<Reading> readings = parse(model, sentence.words);
  const Features features = look_up(model.lexicon, meaning_cues(sentence.words, model.options.subwords));
  Network network = assemble(model, scene, believe(model, read_reports(model, scene)), sentence,
                             word_meanings(model, features), readings);
  const Posterior posterior = infer(network);
  const Selection selection = best_selection(network, posterior);

  Interpretation result{.posterior = {posterior.intended.begin(), posterior.intended.end()},
                        .ranking = std::vector<int>(scene.objects.size()),
                        .match = explain(std::move(network), selection),
                        .name = given_name(sentence, readings, posterior)};
  for (const std::vector<Feature>& word : std::span(features).first(sentence.words.size())) {
    if (!word.empty()) ++result.known_words;
  }
  std::iota(result.ranking.begin(), result.ranking.end(), 0);
  std::ranges::stable_sort(result.ranking, {}, [&](int object) { return -result.posterior[object]; });
  std::copy_n(posterior.frames.data(), kFrames, result.frames.begin());
  for (const auto belief : posterior.beliefs.colwise()) {
    const auto table = by_type_and_colour(belief, model.type.size());
    result.types.push_back(likeliest(model.type, table.rowwise().sum()));
    result.colours.push_back(likeliest(model.colour, table.colwise().sum()));
  }
  return result;
}

Interpretation converse(const Model& model, Scene& scene, std::string_view text) {
  Interpretation result = interpret(model, scene, text);
  if (!result.name.empty()) give_name(scene, result.ranking.front(), result.name);
  return result;
}

}  // namespace roomlab::grounding
