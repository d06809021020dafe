#include "roomlab/grounding/model.hpp"

#include <algorithm>
#include <ranges>

#include "grounding/meanings.hpp"
#include "grounding/tagger.hpp"
#include "roomlab/core/soundness.hpp"

namespace roomlab::grounding {
namespace {

/// Their sums must not overflow.
bool are_logits(const auto& numbers) { return all_within(numbers, -1e6, 1e6); }

bool is_whole(const Weights& weights, int columns) {
  return weights.columns == columns && weights.values.size() == weights.rows.size() * columns &&
         are_logits(weights.values) && all_below(std::views::values(weights.rows), std::ssize(weights.rows));
}

bool is_whole(const Attribute& attribute) {
  const std::size_t count = attribute.classes.size();
  return count > 0 && attribute.frequency.size() == count && attribute.confusion.size() == count * count &&
         all_within(attribute.frequency, 0, 1.001) && are_logits(attribute.confusion);
}

}  // namespace

void Options::describe(OptionList& list) {
  list.choice("recogniser", recogniser,
              {{"distribution", Recogniser::distribution},
               {"confusion", Recogniser::confusion},
               {"certain", Recogniser::certain}},
              "What to take from the recogniser: all of its weights or its best class, each through a "
              "confusion matrix, or its best class as the truth.");
  list.add("relations", relations, "Use reference objects. If false, their clauses are found and ignored.");
  list.add("subwords", subwords, "Let pieces of words and pairs of words carry meaning, as well as words.");
  list.add("readings", readings, "Parses of the text among which the scene decides.").within(1, 64);
  list.add("misheard", misheard, "The chance that a phrase says nothing true of an attribute.")
      .within(0.001, 0.5);
  list.add("epochs", epochs, "Passes over the training utterances.").within(1, 1000);
  list.add("rate", rate, "The step size for the meanings of words.").within(0.001, 10);
  list.add("sparsity", sparsity, "The evidence needed before a word says anything of an attribute.")
      .at_least(0);
  list.add("dropout", dropout, "The share of words hidden in each pass.").within(0, 0.9);
}

void Model::check() const {
  validate(options);
  if (!is_whole(type) || !is_whole(colour) || pairing.size() != type.classes.size() * colour.classes.size() ||
      !all_below(std::views::join(superclasses), type.size()) || !(reach > 0) || !are_logits(pairing) ||
      !are_logits(frames) || !is_whole(tagger, kTaggerColumns) ||
      !is_whole(lexicon, Meanings(*this).superclasses.end())) {
    throw InputError("the parts of the grounding model do not fit together");
  }
}

}  // namespace roomlab::grounding
