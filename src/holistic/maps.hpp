#pragma once

#include <opencv2/imgproc.hpp>

#include "roomlab/holistic/view.hpp"

namespace roomlab::holistic {

/// Averages when shrinking, and interpolates when enlarging.
inline cv::Mat resized(const cv::Mat& map, cv::Size size) {
  cv::Mat result;
  cv::resize(map, result, size, 0, 0, size.width < map.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

/// The view with `change` applied to each map that it has.
View map_view(View view, const auto& change) {
  for (cv::Mat1f* map : {&view.lightness, &view.redness, &view.blueness, &view.log_depth, &view.height,
                         &view.facing_up, &view.facing_right, &view.measured}) {
    if (!map->empty()) *map = change(*map);
  }
  return view;
}

}  // namespace roomlab::holistic
