#pragma once

// Splits a sentence into phrases with a conditional random field over a small automaton:
//
//   the red bolt | left of  | the cube  | and      | the ring  | is called | motor
//   intended     | relation | reference | relation | reference | intended  | name

#include <array>
#include <span>
#include <vector>

#include "grounding/words.hpp"

namespace roomlab::grounding {

inline constexpr int kMaxReferences = 2;

enum Role { kIntendedWord, kRelationWord, kReferenceWord, kNameWord, kRoles };

/// A word's role, and a state of the automaton.
struct Tag {
  Role role = kIntendedWord;
  int clauses = 0;  ///< How many reference clauses have begun, this word's included.

  /// 0 for the intended object, or the number of the reference clause.
  int phrase() const { return role == kRelationWord || role == kReferenceWord ? clauses : 0; }
};

struct Reading {
  std::vector<Tag> tags{};
  double probability = 1;

  int references() const { return tags.empty() ? 0 : tags.back().clauses; }
};

/// A weight for each change of role, one for each role, and one for beginning a further clause.
inline constexpr int kTaggerColumns = kRoles * kRoles + kRoles + 1;
using TaggerScores = std::array<double, kTaggerColumns>;

std::vector<TaggerScores> score_words(const Weights& tagger, const Features& features);

/// The `count` likeliest readings, best first. The plain reading, in which every word describes the
/// intended object, is added if it is not among them, as it alone fits every scene.
std::vector<Reading> best_readings(std::span<const TaggerScores> scores, int count, bool naming);

/// The readings among which the model lets the scene decide.
std::vector<Reading> parse(const Model& model, const Words& words);

/// A number for each word and state.
using TagTable = std::vector<std::array<std::array<double, kMaxReferences + 1>, kRoles>>;

struct TagPosterior {
  TagTable tags{};
  std::vector<TaggerScores> uses{};  ///< The expected use of each weight, at each word.
};

/// The forward-backward algorithm. `evidence` is the likelihood of each tag at each word.
TagPosterior tag_posterior(std::span<const TaggerScores> scores, const TagTable& evidence);

/// The table with this value everywhere.
TagTable filled_table(std::size_t words, double value);

}  // namespace roomlab::grounding
