#pragma once

#include <string>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/grounding/corpus.hpp"
#include "roomlab/grounding/interpret.hpp"

namespace roomlab::grounding {

/// Learns words, phrasing, relations and the recogniser's errors, in whatever language the corpus has.
Model train(const Corpus& corpus, const Options& options, Seed seed);

struct Answer {
  int dialogue = 0;
  int utterance = 0;
  Interpretation heard{};
  Interpretation unheard{};  ///< Of the scene without the text, to show what the words added.

  void serialize(auto& archive) { archive(dialogue, utterance, heard, unheard); }
};

struct Question {
  const Dialogue& dialogue;
  const Utterance& utterance;
};

/// What was answered. Throws InputError if the answer cannot be for this corpus.
Question question_of(const Answer& answer, const Corpus& corpus);

struct Answers {
  static constexpr auto kFileKind = "answers";
  static constexpr int kFileVersion = 1;

  std::vector<Answer> items{};

  void serialize(auto& archive) { archive(items); }
};

/// Answers each of these speakers, or all if none is named, with a model trained on all the others.
/// The model is given only the scene, the text, and the names that it has itself understood.
Answers leave_speakers_out(const Corpus& corpus, const std::vector<std::string>& speakers,
                           const Options& options, Seed seed, const Progress& progress = {});

}  // namespace roomlab::grounding
