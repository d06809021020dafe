// The features of Wachsmuth and Swadzba, section 4.2. The paper does not give its bins.

#include <algorithm>
#include <cmath>
#include <vector>

#include "holistic/patch_histograms.hpp"

namespace roomlab::holistic {
namespace {

/// The share of the values that falls in each equal part of [low, high].
std::vector<float> shares_in_bins(const std::vector<float>& values, float low, float high, int bins) {
  std::vector<float> shares(bins);
  for (const float value : values) {
    shares[static_cast<int>(std::clamp((value - low) / (high - low) * bins, 0.F, bins - 1.F))] += 1;
  }
  for (float& share : shares) share /= std::max<float>(1, values.size());
  return shares;
}

std::vector<float> of_all_pairs(const Layout& layout, float (*measure)(const Surface&, const Surface&)) {
  std::vector<float> values;
  for (std::size_t i = 0; i < layout.surfaces.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) values.push_back(measure(layout.surfaces[i], layout.surfaces[j]));
  }
  return values;
}

float size_ratio(const Surface& a, const Surface& b) {
  return a.share == b.share ? 1 : std::min(a.share, b.share) / std::max(a.share, b.share);
}

}  // namespace

// (i). Most patches are small, so the bins are equal in the logarithm of size.
std::vector<float> size_histogram(const Layout& layout, int bins) {
  constexpr float kSmallest = 0.002F;
  float total = 0;
  for (const Surface& surface : layout.surfaces) total += surface.share;
  std::vector<float> sizes;
  sizes.reserve(layout.surfaces.size());
  for (const Surface& surface : layout.surfaces)
    sizes.push_back(std::log(std::max(kSmallest, surface.share / total)));
  return shares_in_bins(sizes, std::log(kSmallest), 0, bins);
}

// (ii)
std::vector<float> angle_histogram(const Layout& layout, int bins) {
  return shares_in_bins(of_all_pairs(layout, degrees_between), 0, 180, bins);
}

std::vector<float> median_angle(const Layout& layout) {
  std::vector<float> angles = of_all_pairs(layout, degrees_between);
  if (angles.empty()) return {0};
  std::ranges::sort(angles);
  return {(angles[(angles.size() - 1) / 2] + angles[angles.size() / 2]) / 2 / 180};
}

std::vector<float> close_angle_histogram(const Layout& layout, int bins) {
  std::vector<float> angles;
  angles.reserve(layout.close.size());
  for (const auto& [i, j] : layout.close)
    angles.push_back(degrees_between(layout.surfaces[i], layout.surfaces[j]));
  return shares_in_bins(angles, 0, 180, bins);
}

// (iii)
std::vector<float> ratio_histogram(const Layout& layout, int bins) {
  return shares_in_bins(of_all_pairs(layout, size_ratio), 0, 1, bins);
}

}  // namespace roomlab::holistic
