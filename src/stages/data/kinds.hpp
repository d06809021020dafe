#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kSnapshot{"snapshot", ".sqlite"};  ///< All that a harvest found.

}  // namespace roomlab::stages
