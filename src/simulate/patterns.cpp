#include "simulate/patterns.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/seed.hpp"

namespace roomlab::simulate {
namespace {

double lattice_value(int column, int row) {
  return Random(Seed{static_cast<std::uint64_t>(column) << 32 | static_cast<std::uint64_t>(row)}).uniform();
}

/// Smooth noise with this many cells to a period each way.
double value_noise(double u, double v, int columns, int rows) {
  const int column = cvFloor(u * columns), row = cvFloor(v * rows);
  const auto ease = [](double t) { return t * t * (3 - 2 * t); };
  const auto along = [&](int line) {
    return std::lerp(lattice_value(column % columns, line % rows),
                     lattice_value((column + 1) % columns, line % rows), ease(u * columns - column));
  };
  return std::lerp(along(row), along(row + 1), ease(v * rows - row));
}

/// Courses of blocks, each shifted along from the last. Joints are 1, and blocks differ a little.
double blocks(double u, double v, int columns, int rows, double shift, double variety) {
  const int row = cvFloor(v * rows);
  const double x = u * columns + shift * row;
  const bool joint = (x - std::floor(x)) / columns < 0.012 || v - static_cast<double>(row) / rows < 0.008;
  return joint ? 1 : variety * lattice_value(cvFloor(x) % columns, row);
}

double pattern_value(Pattern pattern, double u, double v) {
  switch (pattern) {
    case Pattern::mottle:
      return 0.4 * value_noise(u, v, 4, 4) + 0.3 * value_noise(u, v, 16, 16) +
             0.3 * value_noise(u, v, 64, 64);
    case Pattern::grain:
      return 0.5 * value_noise(u, v, 12, 2) + 0.5 * value_noise(u, v, 56, 4);
    case Pattern::planks:
      return 0.7 * blocks(u, v, 1, 12, 0.37, 0.7) + 0.3 * value_noise(u, v, 4, 64);
    case Pattern::tiles:
      return blocks(u, v, 4, 4, 0, 0.15);
    case Pattern::bricks:
      return blocks(u, v, 4, 8, 0.5, 0.4);
    case Pattern::stripes:
      return cvFloor(u * 8) % 2;
    case Pattern::checks:
      return (cvFloor(u * 4) + cvFloor(v * 4)) % 2;
    case Pattern::blobs:
      return std::clamp(3 * value_noise(u, v, 5, 6) + value_noise(u, v, 16, 16) - 1.5, 0.0, 1.0);
    case Pattern::print:
      break;
  }
  return cvFloor(v * 32) % 2 == 0 && value_noise(u, std::floor(v * 32) / 32, 8, 32) > 0.4 ? 1 : 0;
}

}  // namespace

Texture::Texture(Pattern pattern) : levels_{cv::Mat1f(kSide, kSide)} {
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      levels_[0](y, x) = static_cast<float>(pattern_value(pattern, (x + 0.5) / kSide, (y + 0.5) / kSide));
    }
  }
  while (levels_.back().cols > 1) {
    cv::Mat1f half;
    cv::resize(levels_.back(), half, {}, 0.5, 0.5, cv::INTER_AREA);
    levels_.push_back(half);
  }
}

const Texture& Texture::of(Pattern pattern) {
  static const std::vector<Texture> kTextures = [] {
    std::vector<Texture> textures;
    textures.reserve(kPatternCount);
    for (int i = 0; i < kPatternCount; ++i) textures.emplace_back(static_cast<Pattern>(i));
    return textures;
  }();
  return kTextures[static_cast<int>(pattern)];
}

}  // namespace roomlab::simulate
