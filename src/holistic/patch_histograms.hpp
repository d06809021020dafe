#pragma once

// One function for each PlaneFeature.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "roomlab/holistic/layout.hpp"

namespace roomlab::holistic {

std::vector<float> size_histogram(const Layout& layout, int bins);
std::vector<float> angle_histogram(const Layout& layout, int bins);
std::vector<float> median_angle(const Layout& layout);
std::vector<float> close_angle_histogram(const Layout& layout, int bins);
std::vector<float> ratio_histogram(const Layout& layout, int bins);

std::vector<float> level_histogram(const Layout& layout);
std::vector<float> upright_histogram(const Layout& layout);
std::vector<float> tilt_histogram(const Layout& layout);
std::vector<float> shape_histogram(const Layout& layout);
std::vector<float> junction_histogram(const Layout& layout);
std::vector<float> normal_histogram(const Layout& layout);

inline float degrees_between(const Surface& a, const Surface& b) {
  const float cosine = a.normal[0] * b.normal[0] + a.normal[1] * b.normal[1] + a.normal[2] * b.normal[2];
  return std::acos(std::clamp(cosine, -1.F, 1.F)) * 180 / std::numbers::pi_v<float>;
}

}  // namespace roomlab::holistic
