#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kDetectors{"detectors", ".model"};       ///< A detect::Model.
inline constexpr Kind kPriors{"priors", ".model"};             ///< A scene::Priors.
inline constexpr Kind kErrorTables{"error_tables", ".model"};  ///< A scene::CountedReliability.
inline constexpr Kind kSceneModel{"scene_model", ".model"};    ///< A scene::Model.
inline constexpr Kind kSearchPlan{"search_plan", ".model"};    ///< A recognise::SearchPlan.

/// A ScoreTable of one column: 1 where a method had something to go on, and 0 where it only guessed.
inline constexpr Kind kCoverage{"coverage", ".table"};

}  // namespace roomlab::stages
