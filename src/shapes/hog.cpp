#include "roomlab/shapes/hog.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <span>

#include "roomlab/core/error.hpp"

namespace roomlab::shapes {
namespace {

constexpr float kHogClip = 0.2F;

/// The two whole numbers on either side of a place, and the share of each.
std::array<std::pair<int, float>, 2> neighbours_of(float place) {
  const float below = std::floor(place);
  return {{{static_cast<int>(below), 1 - (place - below)}, {static_cast<int>(below) + 1, place - below}}};
}

/// A row for each cell, and a column for each bin.
cv::Mat1f cell_histograms(const cv::Mat3b& picture, const HogOptions& options) {
  cv::Mat3f dx;
  cv::Mat3f dy;
  cv::Sobel(picture, dx, CV_32F, 1, 0, 1);
  cv::Sobel(picture, dy, CV_32F, 0, 1, 1);
  const int cells = options.size / options.cell;
  cv::Mat1f histograms = cv::Mat1f::zeros(cells * cells, options.bins);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      const auto steepness = [&](int c) { return std::hypot(dx(y, x)[c], dy(y, x)[c]); };
      const int channel = std::ranges::max({0, 1, 2}, {}, steepness);
      const float magnitude = steepness(channel);
      const float half_turns =
          2 + std::atan2(dy(y, x)[channel], dx(y, x)[channel]) / std::numbers::pi_v<float>;
      for (const auto& [row, of_row] : neighbours_of((y + 0.5F) / options.cell - 0.5F)) {
        for (const auto& [column, of_column] : neighbours_of((x + 0.5F) / options.cell - 0.5F)) {
          if (std::min(row, column) < 0 || std::max(row, column) >= cells) continue;
          for (const auto& [bin, of_bin] : neighbours_of(half_turns * options.bins)) {
            histograms(row * cells + column, bin % options.bins) += magnitude * of_row * of_column * of_bin;
          }
        }
      }
    }
  }
  return histograms;
}

void normalise_block(std::span<float> block, float softening) {
  const float length = std::sqrt(std::inner_product(block.begin(), block.end(), block.begin(), 0.F));
  for (float& value : block) value /= length + softening;
}

}  // namespace

void HogOptions::describe(OptionList& list) {
  list.add("size", size, "The side of the square that pictures are scaled to.").within(64, 512);
  list.add("cell", cell, "The side of a cell, in pixels.").within(4, 32);
  list.add("bins", bins, "Directions in half a turn.").within(2, 36);
}

std::vector<float> describe_hog(const cv::Mat3b& picture, const HogOptions& options) {
  if (picture.empty()) throw InputError("HOG needs a colour or grey picture, and this frame has none");
  cv::Mat3b scaled;
  cv::resize(picture, scaled, {options.size, options.size}, 0, 0, cv::INTER_AREA);
  const cv::Mat1f histograms = cell_histograms(scaled, options);
  const int cells = options.size / options.cell;
  std::vector<float> descriptor;
  for (int row = 0; row + 1 < cells; ++row) {
    for (int column = 0; column + 1 < cells; ++column) {
      for (const int pair : {row * cells + column, (row + 1) * cells + column}) {
        descriptor.insert(descriptor.end(), histograms[pair], histograms[pair] + 2 * options.bins);
      }
      const std::span<float> block = std::span(descriptor).last(4 * options.bins);
      normalise_block(block, 0.1F * block.size());
      for (float& value : block) value = std::min(value, kHogClip);
      normalise_block(block, 1e-3F);
    }
  }
  return descriptor;
}

}  // namespace roomlab::shapes
