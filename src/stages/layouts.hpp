#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kLayouts{"layouts", ".layouts"};  ///< Each frame's planar patches, measured.

}  // namespace roomlab::stages
