#include "detect/attention.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "roomlab/features/cell_channels.hpp"

namespace roomlab::detect {
namespace {

/// The cells that a stretch of pixels covers, to the nearest, and at least one.
cv::Range cells_of(float start, float length, int cells) {
  const int first = std::clamp(cvRound(start / features::kCellSize), 0, cells - 1);
  return {first, std::clamp(cvRound((start + length) / features::kCellSize), first + 1, cells)};
}

/// What the windows in one column, or one row, of a grid have in common.
struct Stretch {
  cv::Range whole;
  cv::Range middle;
  double per_whole;
  double per_middle;
  float centre;

  Stretch(float start, float length, int cells)
      : whole(cells_of(start, length, cells)),
        middle(cells_of(start + length / 4, length / 2, cells)),
        per_whole(1.0 / whole.size()),
        per_middle(1.0 / middle.size()),
        centre(start + length / 2 - 0.5F) {}
};

/// The integral over some rows, from the left edge to each corner.
void integrate_band(const cv::Mat1d& integral, cv::Range rows, double scale, std::vector<double>& band) {
  const double* top = integral[rows.start];
  const double* bottom = integral[rows.end];
  for (std::size_t x = 0; x < band.size(); ++x) band[x] = (bottom[x] - top[x]) * scale;
}

}  // namespace

Rangefinder::Rangefinder(const View& view, bool logarithms)
    : logarithms_(logarithms), camera_(view.camera), floor_(view.floor) {
  cv::integral(view.distances, sums_, squares_, CV_64F, CV_64F);
}

GridMeasures Rangefinder::measure(const Grid& grid) const {
  std::vector<Stretch> columns;
  std::vector<float> sideways;  // What a window's column adds to the rise of its ray.
  for (int x = 0; x < grid.count.width; ++x) {
    columns.emplace_back(grid.window(x).x, grid.first.width, sums_.cols - 1);
    sideways.push_back(floor_.up[0] * (columns.back().centre - camera_.cx) / camera_.fx);
  }
  GridMeasures measures;
  for (std::vector<float>& values : measures) values.resize(grid.numbers(), 1);
  std::vector<double> middles(sums_.cols);
  std::vector<double> wholes(sums_.cols);
  std::vector<double> squares(sums_.cols);
  for (int y = 0; y < grid.count.height; ++y) {
    const Stretch row(grid.window(y * grid.pitch).y, grid.first.height, sums_.rows - 1);
    integrate_band(sums_, row.middle, row.per_middle, middles);
    integrate_band(sums_, row.whole, row.per_whole, wholes);
    integrate_band(squares_, row.whole, row.per_whole, squares);
    const float rise = floor_.up.dot(camera_.back_project(camera_.cx, row.centre, 1));
    for (int x = 0, i = y * grid.pitch; x < grid.count.width; ++x, ++i) {
      const auto& [whole, middle, per_whole, per_middle, centre] = columns[x];
      const auto distance = static_cast<float>((middles[middle.end] - middles[middle.start]) * per_middle);
      const double mean = (wholes[whole.end] - wholes[whole.start]) * per_whole;
      measures[0][i] = distance;
      measures[2][i] = floor_.camera_height + distance * (rise + sideways[x]);
      measures[3][i] =
          static_cast<float>((squares[whole.end] - squares[whole.start]) * per_whole - mean * mean);
    }
  }
  const cv::Size2f angles(grid.first.width / camera_.fx, grid.first.height / camera_.fy);
  auto& [widths, heights, altitudes, dispersions] = measures;
  for (float& variance : dispersions) variance = std::sqrt(std::max(variance, 0.0F));
  if (logarithms_) {
    constexpr float kDepthNoise = 0.03F;
    for (float& dispersion : dispersions) dispersion += kDepthNoise;
    cv::log(dispersions, dispersions);
    cv::log(widths, widths);
    std::ranges::transform(widths, heights.begin(),
                           [term = std::log(angles.height)](float log) { return log + term; });
    std::ranges::transform(widths, widths.begin(),
                           [term = std::log(angles.width)](float log) { return log + term; });
  } else {
    std::ranges::transform(widths, heights.begin(), [=](float distance) { return distance * angles.height; });
    for (float& distance : widths) distance *= angles.width;
  }
  return measures;
}

Measures Rangefinder::measure(const Box& box) const {
  const GridMeasures one = measure(Grid{.first = box});
  return {one[0][0], one[1][0], one[2][0], one[3][0]};
}

std::optional<Gaussians> fit_gaussians(std::span<const Measures> examples, bool logarithms) {
  if (examples.size() < 3) return std::nullopt;
  const auto count = static_cast<float>(examples.size());
  Gaussians gaussians;
  for (const Measures& example : examples) {
    for (std::size_t k = 0; k < 4; ++k) gaussians.means[k] += example[k] / count;
  }
  const auto covariance = [&](std::size_t a, std::size_t b) {
    float total = 0;
    for (const Measures& example : examples) {
      total += (example[a] - gaussians.means[a]) * (example[b] - gaussians.means[b]);
    }
    return total / (count - 1);
  };
  for (std::size_t k = 0; k < 4; ++k) {
    // No window fits its object exactly, which widens every spread.
    const float misfit = logarithms ? 0.15F : 0.03F + 0.12F * gaussians.means[std::min<std::size_t>(k, 1)];
    gaussians.deviations[k] = std::sqrt(covariance(k, k) + misfit * misfit);
  }
  gaussians.correlation = covariance(0, 1) / (gaussians.deviations[0] * gaussians.deviations[1]);
  return gaussians;
}

void attend(const GridMeasures& measures, const Gaussians& gaussians, std::span<const Cue> cues,
            Attention attention, std::span<learn::Sum> sums) {
  // A cue that is not used gets a precision of zero.
  constexpr std::array kCueOf{Cue::size, Cue::size, Cue::height, Cue::dispersion};
  Measures precisions{};
  float dimensions = 0;
  for (std::size_t k = 0; k < 4; ++k) {
    if (std::ranges::find(cues, kCueOf[k]) == cues.end()) continue;
    precisions[k] = 1 / gaussians.deviations[k];
    ++dimensions;
  }
  const Measures means = gaussians.means;
  const float correlation = gaussians.correlation;
  const float unexplained = 1 / (1 - correlation * correlation);
  const float limit = attention.radius > 0 ? attention.radius * attention.radius : HUGE_VALF;
  const std::array values{measures[0].data(), measures[1].data(), measures[2].data(), measures[3].data()};
  for (std::size_t i = 0; i < measures[0].size(); ++i) {
    const auto standard = [&](std::size_t k) { return (values[k][i] - means[k]) * precisions[k]; };
    const float height = standard(1) - correlation * standard(0);
    const float squared = standard(0) * standard(0) + height * height * unexplained +
                          standard(2) * standard(2) + standard(3) * standard(3);
    const float start = std::max(attention.gain * 0.5F * (dimensions - squared), -30000.0F);
    sums[i] = static_cast<learn::Sum>(static_cast<int>(squared > limit ? learn::kRejected : start));
  }
}

}  // namespace roomlab::detect
