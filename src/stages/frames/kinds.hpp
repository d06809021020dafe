#pragma once

#include "stages/kinds.hpp"

namespace roomlab::stages {

inline constexpr Kind kLayouts{"layouts", ".layouts"};      ///< Each frame's planar patches, measured.
inline constexpr Kind kDescriptor{"descriptor", ".model"};  ///< Any descriptor of the holistic module.
inline constexpr Kind kClassifier{"classifier", ".model"};  ///< A learn::Classifier.

}  // namespace roomlab::stages
