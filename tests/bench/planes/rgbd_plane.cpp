#include <memory>
#include <opencv2/rgbd/depth.hpp>

#include "methods.hpp"

namespace roomlab::bench {

// Without the optional normals, which is its fastest form.
Trial rgbd_plane_trial(const Frame& frame, int blocks_across) {
  constexpr double kMaxDistance = 0.02;
  constexpr double kSensorError = 0.0001;
  struct Output {
    cv::Mat mask;
    cv::Mat planes;
  };
  const cv::Mat3f cloud = cloud_with_nans(frame);
  const int block = std::max(8, cloud.cols / blocks_across);
  const auto finder = cv::rgbd::RgbdPlane::create(cv::rgbd::RgbdPlane::RGBD_PLANE_METHOD_DEFAULT, block,
                                                  kSmallestPatch * cloud.total(), kMaxDistance, kSensorError);
  const auto output = std::make_shared<Output>();
  const auto result = [output] {
    constexpr int kNoPlane = 255;
    FoundPlanes found{output->mask, {}};
    found.labels.setTo(-1, output->mask == kNoPlane);
    for (int i = 0; i < static_cast<int>(output->planes.total()); ++i)
      found.normals.emplace_back(output->planes.at<cv::Vec4f>(i).val);
    return found;
  };
  return {[=] { (*finder)(cloud, output->mask, output->planes); }, result};
}

}  // namespace roomlab::bench
