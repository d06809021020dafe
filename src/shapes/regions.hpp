#pragma once

#include <opencv2/core.hpp>

namespace roomlab::shapes {

/// Marks the pixels whose right or lower neighbour lies in another region of Felzenszwalb and
/// Huttenlocher's segmentation. A larger `scale` gives larger regions.
cv::Mat1b region_borders(const cv::Mat3b& picture, float scale);

}  // namespace roomlab::shapes
