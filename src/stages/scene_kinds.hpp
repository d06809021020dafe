#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kPriors{"priors", ".model"};             ///< A scene::Priors.
inline constexpr Kind kErrorTables{"error_tables", ".model"};  ///< A scene::CountedReliability.
inline constexpr Kind kSceneModel{"scene_model", ".model"};    ///< A scene::Model.
inline constexpr Kind kSearchPlan{"search_plan", ".model"};    ///< A recognise::SearchPlan.

}  // namespace roomlab::stages
