#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kFusion{"fusion", ".model"};          ///< A recognise::Fusion.
inline constexpr Kind kRecogniser{"recogniser", ".model"};  ///< A recognise::Model.

}  // namespace roomlab::stages
