#include "roomlab/holistic/layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "roomlab/core/error.hpp"
#include "roomlab/geometry/floor.hpp"

namespace roomlab::holistic {
namespace {

/// Sums over the points of a patch, weighted by the area that each covers.
struct Spread {
  double area = 0;
  cv::Vec3d sum;
  cv::Matx33d squares;
  float bottom = std::numeric_limits<float>::max();
  float top = std::numeric_limits<float>::lowest();

  void add(const cv::Vec3d& point, double weight, float height) {
    area += weight;
    sum += weight * point;
    squares += weight * point * point.t();
    bottom = std::min(bottom, height);
    top = std::max(top, height);
  }

  /// The sides of the rectangle that has this spread across `normal`, the longer first.
  std::pair<float, float> sides_across(const cv::Vec3d& normal) const {
    const cv::Matx33d flatten = cv::Matx33d::eye() - normal * normal.t();
    const cv::Vec3d mean = sum / area;
    const cv::Matx33d covariance = flatten * (squares * (1 / area) - mean * mean.t()) * flatten;
    const double trace = cv::trace(covariance);
    const double gap = std::sqrt(std::abs(2 * covariance.dot(covariance) - trace * trace));
    // An even spread over a length L has a variance of L^2 / 12.
    return {std::sqrt(6 * std::abs(trace + gap)), std::sqrt(6 * std::abs(trace - gap))};
  }
};

std::vector<Spread> spreads_of(const Frame& frame, const geometry::Segmentation& segmentation,
                               const Floor& floor) {
  constexpr double kSamples = 6000;
  constexpr float kLeastCosine = 0.1F;  // At a grazing angle, one stray pixel would cover square metres.
  const cv::Mat1i& labels = segmentation.labels;
  const int step = std::max(1, static_cast<int>(std::sqrt(labels.total() / kSamples)));
  const float sample_area = step * step / (frame.camera.fx * frame.camera.fy);
  std::vector<Spread> spreads(segmentation.patches.size());
  for (int v = step / 2; v < labels.rows; v += step) {
    for (int u = step / 2; u < labels.cols; u += step) {
      const int label = labels(v, u);
      if (label < 0) continue;
      const float z = frame.depth(v, u);
      const cv::Vec3f ray = frame.camera.back_project(u, v, 1);
      const float cosine = std::max(kLeastCosine, -segmentation.patches[label].normal.dot(ray));
      spreads[label].add(ray * z, sample_area * z * z / cosine, floor.height_of(ray * z));
    }
  }
  return spreads;
}

Surface surface_of(const geometry::Patch& patch, Spread spread, const Floor& floor, const Frame& frame) {
  if (spread.area == 0) {  // It fell between the samples.
    const float pixel_area = patch.centre[2] * patch.centre[2] / (frame.camera.fx * frame.camera.fy);
    spread.add(patch.centre, std::max(1, patch.pixels) * pixel_area, floor.height_of(patch.centre));
  }
  const cv::Vec3f centre = spread.sum / spread.area;
  const auto [length, width] = spread.sides_across(patch.normal);
  return {
      .normal = {patch.normal[0], patch.normal[1], patch.normal[2]},
      .share = static_cast<float>(patch.pixels) / frame.depth.total(),
      .tilt = std::acos(std::clamp(floor.up.dot(patch.normal), -1.F, 1.F)) * 180 / std::numbers::pi_v<float>,
      .area = static_cast<float>(spread.area),
      .length = length,
      .width = width,
      .span = spread.sides_across(floor.up).first,
      .height = floor.height_of(centre),
      .bottom = spread.bottom,
      .top = spread.top,
      .range = std::sqrt(centre.dot(centre))};
}

}  // namespace

void Layouts::check() const {
  if (items.size() != layouts.size())
    throw InputError("there are {} frames but {} layouts", items.size(), layouts.size());
  for (const Layout& layout : layouts) {
    for (const auto& [first, second] : layout.close) {
      if (first < 0 || first >= second || second >= std::ssize(layout.surfaces)) {
        throw InputError("patches {} and {} are not a pair among {}", first, second, layout.surfaces.size());
      }
    }
  }
}

Layout measure_layout(const Frame& frame, const geometry::Segmentation& segmentation) {
  const Floor floor = geometry::estimate_floor(frame);
  const std::vector<Spread> spreads = spreads_of(frame, segmentation, floor);
  Layout layout{.close = segmentation.close};
  for (std::size_t i = 0; i < spreads.size(); ++i) {
    layout.surfaces.push_back(surface_of(segmentation.patches[i], spreads[i], floor, frame));
  }
  return layout;
}

}  // namespace roomlab::holistic
