#pragma once

#include <algorithm>
#include <array>

namespace roomlab::holistic {

/// The two bins nearest to a value, and the share of each. The outer bins are centred on the ends.
struct SoftBin {
  std::array<int, 2> bins;
  std::array<float, 2> shares;

  SoftBin(float value, float low, float high, int count) {
    const float position = std::clamp((value - low) / (high - low), 0.F, 1.F) * static_cast<float>(count - 1);
    const int below = static_cast<int>(position);
    bins = {below, std::min(below + 1, count - 1)};
    shares = {1 - (position - static_cast<float>(below)), position - static_cast<float>(below)};
  }
};

}  // namespace roomlab::holistic
