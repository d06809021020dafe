#pragma once

// Which object does the speaker mean? Wachsmuth and Swadzba, section 2.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/grounding/model.hpp"
#include "roomlab/grounding/scene.hpp"

namespace roomlab::grounding {

/// The likeliest class of an object, given the recogniser and the words.
struct Verdict {
  std::string label{};
  double probability = 0;

  void serialize(auto& archive) { archive(label, probability); }
};

/// A clause such as "left of the red cube".
struct Reference {
  int object = kNoObject;
  std::string relation{};  ///< The likeliest, from the speaker's point of view.

  void serialize(auto& archive) { archive(object, relation); }
};

/// The joint maximum of Eq. 1.
struct Match {
  int intended = 0;
  std::vector<Reference> references{};
  double probability = 0;

  void serialize(auto& archive) { archive(intended, references, probability); }
};

/// With the objects' ids: "7, left of 3, behind 12".
std::string to_string(const Match& match, const Scene& scene);

struct Interpretation {
  std::vector<double> posterior{};  ///< P(IO = object | text, scene).
  std::vector<int> ranking{};       ///< The objects by that, best first. The first errs least often.
  Match match{};
  std::vector<Verdict> types{};  ///< For each object.
  std::vector<Verdict> colours{};
  std::array<double, kFrames> frames{};  ///< Where the speaker is.
  std::string name{};                    ///< The name that the text gives to the intended object, if any.
  int known_words = 0;                   ///< With none, the posterior is a guess from the scene alone.

  void serialize(auto& archive) {
    archive(posterior, ranking, match, types, colours, frames, name, known_words);
  }
};

/// Exact inference from raw UTF-8 text. Throws InputError for a faulty scene, a class that the model
/// does not know, or text that is not UTF-8 or is too long.
Interpretation interpret(const Model& model, const Scene& scene, std::string_view text);

/// The same as one turn of a dialogue: a name that the text gives stays in the scene.
Interpretation converse(const Model& model, Scene& scene, std::string_view text);

}  // namespace roomlab::grounding
