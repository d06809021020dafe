#pragma once

#include <algorithm>
#include <bit>

#include "simulate/world.hpp"

namespace roomlab::simulate {

/// A pattern at several resolutions. Its values, from 0 to 1, repeat with a period of 1.
class Texture {
 public:
  static const Texture& of(Pattern pattern);
  explicit Texture(Pattern pattern);

  /// The mean around (u, v) over a pixel that is `footprint` periods wide.
  float at(float u, float v, float footprint) const {
    const int texels = static_cast<int>(std::min(footprint, 0.5F) * kSide * 1.4F);
    const int level = std::bit_width(static_cast<unsigned>(texels >> 1));
    const int side = kSide >> level, mask = side - 1;
    const float x = u * side - 0.5F, y = v * side - 0.5F;
    const int column = cvFloor(x), row = cvFloor(y), left = column & mask, right = (column + 1) & mask;
    const float *upper = levels_[level][row & mask], *lower = levels_[level][(row + 1) & mask];
    const float across = x - column, down = y - row;
    const float above = upper[left] + (upper[right] - upper[left]) * across;
    const float below = lower[left] + (lower[right] - lower[left]) * across;
    return above + (below - above) * down;
  }

 private:
  static constexpr int kSide = 128;
  std::vector<cv::Mat1f> levels_;
};

}  // namespace roomlab::simulate
