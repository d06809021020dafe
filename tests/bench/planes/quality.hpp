#pragma once

#include <optional>
#include <vector>

#include "methods.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::bench {

/// For each true plane that fills at least 0.5% of the picture, the error in degrees of the patch that
/// matches it at IoU 0.5, if one does. Pixels with no depth do not count.
std::vector<std::optional<double>> match_planes(const FoundPlanes& found, const simulate::Truth& truth,
                                                const cv::Mat1f& depth);

struct FloorScore {
  double share = 0;  ///< Of the floor's pixels, in the patch that holds most of them.
  double iou = 0;    ///< Of that patch with the floor. One huge patch would have a perfect share.
};

FloorScore score_floor(const FoundPlanes& found, const cv::Mat1b& is_floor);

}  // namespace roomlab::bench
