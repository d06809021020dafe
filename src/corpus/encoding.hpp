#pragma once

#include <string_view>

#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

inline constexpr float kFinestDepthScale = 5000;
inline constexpr float kFinestAmplitudeScale = 1e9F;

/// cv::imdecode. No bytes give an empty picture. Throws InputError, with the cause alone, for bytes that are
/// no picture or one beyond the limit.
cv::Mat decode_file(std::string_view bytes, int flags);

cv::Mat1f in_units(const cv::Mat& stored, float scale);

/// Uses the finest scale, up to the given one, at which the largest value fits in 16 bits.
EncodedMeasure encode_measure(const cv::Mat1f& values, float finest_scale);

}  // namespace roomlab::corpus
