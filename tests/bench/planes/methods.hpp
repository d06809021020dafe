#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "roomlab/core/frame.hpp"

namespace roomlab::bench {

struct FoundPlanes {
  cv::Mat1i labels;  ///< Indices into `normals`, or -1.
  std::vector<cv::Vec3f> normals;
};

/// One method on one frame. Only `run` is timed, so peers get their point cloud, and the conversion of
/// their results, for nothing. Our methods start from depth.
struct Trial {
  std::function<void()> run;
  std::function<FoundPlanes()> result;
};

struct Method {
  std::string name;
  std::function<Trial(const Frame&)> prepare;
};

/// The smallest patch that any method reports, as a share of the picture.
inline constexpr double kSmallestPatch = 0.002;

// The peers' thresholds gave them the best recall of those tried on other seeds, well above that of
// their defaults.
Trial pcl_trial(const Frame& frame);
/// OpenCV's default has 16 blocks across a Kinect's picture. Twice as many find more planes, more slowly.
Trial rgbd_plane_trial(const Frame& frame, int blocks_across);

/// A point for each pixel, with NaN for missing depth, as both peers expect.
cv::Mat3f cloud_with_nans(const Frame& frame);

}  // namespace roomlab::bench
