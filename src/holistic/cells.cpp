#include "holistic/cells.hpp"

#include <numbers>
#include <opencv2/core/hal/hal.hpp>

#include "holistic/maps.hpp"

namespace roomlab::holistic {
namespace {

constexpr float kNoSaturation = 0;

cv::Mat from_half_cells(const cv::Mat& halves) {
  cv::Mat cells;
  cv::pyrDown(halves, cells);
  return cells;
}

/// Adds a map's gradients to `bins` channels of `halves`, sharing each between two directions. A
/// gradient of length m counts m / (m + saturation), if that is given.
void add_directions(const cv::Mat1f& map, int bins, float saturation, int first_channel, cv::Mat& halves) {
  constexpr double kSmoothing = 0.6;
  const int half = map.cols / halves.cols;
  const int channels = halves.channels();
  const auto area = static_cast<float>(half * half);
  const float bins_a_radian = static_cast<float>(bins) / (2 * std::numbers::pi_v<float>);
  cv::Mat1f smooth;
  cv::GaussianBlur(map, smooth, {5, 5}, kSmoothing);
  std::vector<float> dx(map.cols);
  std::vector<float> dy(map.cols);
  std::vector<float> angles(map.cols);
  std::vector<float> lengths(map.cols);
  for (int y = 0; y < map.rows; ++y) {
    const float* row = smooth[y];
    const float* above = smooth[std::max(y - 1, 0)];
    const float* below = smooth[std::min(y + 1, map.rows - 1)];
    for (int x = 1; x + 1 < map.cols; ++x) dx[x] = row[x + 1] - row[x - 1];
    for (int x = 0; x < map.cols; ++x) dy[x] = below[x] - above[x];
    cv::hal::fastAtan32f(dy.data(), dx.data(), angles.data(), map.cols, false);
    cv::hal::magnitude32f(dx.data(), dy.data(), lengths.data(), map.cols);
    if (saturation > 0) {
      for (float& length : lengths) length /= length + saturation;
    }
    for (float& length : lengths) length /= area;
    float* histogram = halves.ptr<float>(y / half) + first_channel;
    for (int first = 0; first < map.cols; first += half, histogram += channels) {
      for (int x = first; x < first + half; ++x) {
        const float position = angles[x] * bins_a_radian;
        const int bin = static_cast<int>(position);
        const float next_share = (position - static_cast<float>(bin)) * lengths[x];
        histogram[bin & (bins - 1)] += lengths[x] - next_share;
        histogram[(bin + 1) & (bins - 1)] += next_share;
      }
    }
  }
}

/// The square roots of each map's histogram of gradient directions. `bins` is a power of 2.
cv::Mat cell_directions(const std::vector<cv::Mat1f>& maps, int cell, int bins, float saturation) {
  const int count = static_cast<int>(maps.size());
  cv::Mat halves = cv::Mat::zeros(maps[0].size() / (cell / 2), CV_32FC(bins * count));
  for (int m = 0; m < count; ++m) add_directions(maps[m], bins, saturation, m * bins, halves);
  cv::Mat cells = from_half_cells(halves);
  cv::sqrt(cells, cells);
  return cells;
}

CueCells weighted(cv::Mat values, double weight) {
  values.convertTo(values, -1, weight);
  return {values};
}

}  // namespace

cv::Mat cell_means(const std::vector<cv::Mat1f>& maps, int cell) {
  std::vector<cv::Mat> means(maps.size());
  std::ranges::transform(maps, means.begin(), [&](const cv::Mat1f& map) {
    return from_half_cells(resized(map, map.size() / (cell / 2)));
  });
  cv::Mat merged;
  cv::merge(means, merged);
  return merged;
}

// The weights give the cues about equal variance in rooms, so that any can share a descriptor.
CueCells cue_cells(const View& view, Cue cue, int cell, float zoom) {
  switch (cue) {
    case Cue::sift:
      return {cell_directions({view.lightness}, cell, 8, kNoSaturation), 0.01F};
    case Cue::edges:
      return weighted(cell_directions({view.lightness}, cell, 8, 0.1F), 0.4);
    case Cue::colour:
      return weighted(cell_means({view.lightness, view.redness, view.blueness}, cell), 0.25);
    case Cue::hues:
      return {cell_directions({view.redness, view.blueness}, cell, 4, 0.1F), 0.03F};
    case Cue::steps:
      return weighted(cell_directions({view.log_depth}, cell, 8, 0.05F * zoom), 0.4);
    case Cue::creases:
      return {cell_directions({view.facing_right, view.facing_up}, cell, 8, kNoSaturation), 0.01F};
    case Cue::tilt:
      return weighted(cell_means({view.facing_up}, cell), 0.25);
  }
  return {};
}

}  // namespace roomlab::holistic
