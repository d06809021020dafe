#pragma once

// What the stages that learn the shapes of words exchange.

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kNouns{"nouns", ".table"};  ///< A ScoreTable: 1 where a caption has a head noun.
inline constexpr Kind kFragmentClasses{"fragment-classes", ".model"};
inline constexpr Kind kFragmentMatches{"fragment-matches", ".matches"};
inline constexpr Kind kWordModel{"word-shapes", ".model"};
inline constexpr Kind kWordScores{"word-scores", ".table"};  ///< A ScoreTable: each word's own probability.

}  // namespace roomlab::stages
