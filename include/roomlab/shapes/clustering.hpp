#pragma once

#include <array>
#include <span>
#include <vector>

#include "roomlab/shapes/chamfer.hpp"

namespace roomlab::shapes {

/// The translations that Eq. 5 tries along each axis, once two fragments' centres coincide.
inline constexpr std::array kFragmentShifts{-2, 0, 2};

/// d_symm of Eq. 5 for every pair, in squared pixels.
cv::Mat1f symmetric_distances(std::span<const Fragment> fragments, const ChamferOptions& options);

/// Merges the two nearest clusters, by the largest distance between their members (Eq. 6), until
/// `count` are left. Each lists its members' indices, first the one nearest to all the others.
std::vector<std::vector<int>> complete_linkage(const cv::Mat1f& distances, int count);

}  // namespace roomlab::shapes
