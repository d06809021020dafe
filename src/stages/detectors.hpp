#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kDetectors{"detectors", ".model"};  ///< A detect::Model.

}  // namespace roomlab::stages
