#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kReferences{"references", ".references"};  ///< A grounding::Corpus.
inline constexpr Kind kGroundingAnswers{"answers", ".answers"};  ///< grounding::Answers.
inline constexpr Kind kGroundingModel{"grounding", ".model"};    ///< A grounding::Model.

}  // namespace roomlab::stages
