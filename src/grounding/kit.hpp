#pragma once

// The generator's construction kit, and its true scenes.

#include <string>
#include <vector>

#include "roomlab/core/seed.hpp"
#include "roomlab/grounding/corpus.hpp"
#include "roomlab/grounding/generate.hpp"

namespace roomlab::grounding {

struct KitPart {
  std::string type;
  std::string family;  ///< Its superclass. Recognisers mostly confuse types within one.
  float length;        ///< Centimetres.
  float breadth;
  std::vector<std::string> colours;
  std::vector<std::string> nouns;
  std::vector<std::string> loose_nouns;  ///< These fit other types too.
};

/// Every type of part and, last, the assembly, which has no colour or size of its own.
const std::vector<KitPart>& kit_parts();
const std::vector<std::string>& kit_colours();
const KitPart& kit_part(const std::string& type);

template <class T>
const T& pick(const std::vector<T>& items, Random& random) {
  return items[random.index(items.size())];
}

/// A dialogue with a scene and its truth, and as yet no reports from a recogniser and no utterances.
Dialogue lay_table(const GeneratorOptions& options, Random& random);

/// One utterance or, if it names an assembly, two. `ears` decides only which words are misheard.
std::vector<Utterance> describe_table(const Dialogue& table, const GeneratorOptions& options, Random& random,
                                      Random& ears);

}  // namespace roomlab::grounding
