#pragma once

// Descriptions with their answers. The answers stand outside Scene, which is all that a model sees.

#include <map>
#include <string>
#include <vector>

#include "roomlab/grounding/scene.hpp"

namespace roomlab::grounding {

struct Utterance {
  std::string id{};
  std::string text{};
  int target = 0;                ///< The intended object.
  std::vector<int> landmarks{};  ///< The reference objects, in the order of mention, as far as known.
  std::string name{};            ///< The words of the text that give the target a name, if any do.

  void serialize(auto& archive) { archive(id, text, target, landmarks, name); }
};

/// What an object really is. A field is empty where nobody knows.
struct Appearance {
  std::string type{};
  std::string colour{};

  void serialize(auto& archive) { archive(type, colour); }
};

/// What one speaker says about one scene. Names carry from each utterance to the next.
struct Dialogue {
  std::string speaker{};
  Scene scene{};
  std::vector<Appearance> truth{};  ///< One for each object.
  std::vector<Utterance> utterances{};

  void serialize(auto& archive) { archive(speaker, scene, truth, utterances); }
};

/// The members of each superclass: types, or other superclasses. "Object" is the implied root.
using Hierarchy = std::map<std::string, std::vector<std::string>>;

struct Corpus {
  static constexpr auto kFileKind = "references";
  static constexpr int kFileVersion = 1;

  std::vector<Dialogue> dialogues{};
  Hierarchy hierarchy{};

  /// In the order of their first dialogues.
  std::vector<std::string> speakers() const;
  /// Throws InputError if a scene is faulty or an answer is not in its scene.
  void check() const;
  void serialize(auto& archive) { archive(dialogues, hierarchy); }
};

/// Throws InputError if the text cannot be read, or the answers do not fit it and the scene.
void check_utterance(const Utterance& utterance, const Scene& scene);

}  // namespace roomlab::grounding
