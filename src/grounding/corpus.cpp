#include "roomlab/grounding/corpus.hpp"

#include <algorithm>

#include "grounding/words.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::grounding {

void check_utterance(const Utterance& utterance, const Scene& scene) {
  if (!scene.has(utterance.target)) throw InputError("the target is not in the scene");
  for (const int landmark : utterance.landmarks) {
    if (!scene.has(landmark) || landmark == utterance.target) {
      throw InputError("a landmark must be an object of the scene other than the target");
    }
  }
  const Words words = split_words(utterance.text);
  if (!utterance.name.empty() && std::ranges::search(words, split_words(utterance.name)).empty()) {
    throw InputError("the name '{}' does not occur in the text", utterance.name);
  }
}

std::vector<std::string> Corpus::speakers() const {
  std::vector<std::string> names;
  for (const Dialogue& dialogue : dialogues) {
    if (std::ranges::find(names, dialogue.speaker) == names.end()) names.push_back(dialogue.speaker);
  }
  return names;
}

void Corpus::check() const {
  if (dialogues.empty()) throw InputError("the corpus has no utterances");
  for (const Dialogue& dialogue : dialogues) {
    dialogue.scene.check();
    if (dialogue.truth.size() != dialogue.scene.objects.size() || dialogue.utterances.empty()) {
      throw InputError("a dialogue needs an utterance, and an entry in `truth` for each object");
    }
    for (const Utterance& utterance : dialogue.utterances) check_utterance(utterance, dialogue.scene);
  }
}

}  // namespace roomlab::grounding
