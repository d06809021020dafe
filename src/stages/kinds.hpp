#pragma once

// The kinds of file that stages of different methods exchange.

#include "roomlab/engine/stage.hpp"

namespace roomlab::stages {

using engine::Context;
using engine::Kind;
using engine::Preparation;
using engine::Registration;
using engine::Signature;
using engine::Stage;
using Path = std::filesystem::path;

inline constexpr Kind kCorpus{"corpus", ".sqlite"};         ///< Frames or tag records.
inline constexpr Kind kFeatures{"features", ".table"};      ///< A ScoreTable of descriptors.
inline constexpr Kind kScores{"scores", ".table"};          ///< A ScoreTable of class probabilities.
inline constexpr Kind kDetections{"detections", ".boxes"};  ///< A DetectionSet.

}  // namespace roomlab::stages
