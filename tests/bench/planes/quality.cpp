#include "quality.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "roomlab/geometry/cloud.hpp"

namespace roomlab::bench {
namespace {

/// Pixels by true label and found label, each plus one.
class Overlaps {
 public:
  Overlaps(const cv::Mat1i& truth, int true_count, const FoundPlanes& found, const cv::Mat1b& counts)
      : pixels_(true_count + 1, static_cast<int>(found.normals.size()) + 1, 0) {
    for (int v = 0; v < truth.rows; ++v) {
      for (int u = 0; u < truth.cols; ++u)
        pixels_(truth(v, u) + 1, found.labels(v, u) + 1) += counts(v, u) != 0 ? 1 : 0;
    }
  }

  struct Match {
    int patch = -1;
    double true_pixels = 0;
    double shared = 0;
    double iou = 0;
  };

  Match largest_with(int label) const {
    Match match{.true_pixels = cv::sum(pixels_.row(label + 1))[0]};
    for (int column = 1; column < pixels_.cols; ++column) {
      const double shared = pixels_(label + 1, column);
      if (shared <= match.shared) continue;
      match = {column - 1, match.true_pixels, shared,
               shared / (match.true_pixels + cv::sum(pixels_.col(column))[0] - shared)};
    }
    return match;
  }

 private:
  cv::Mat1i pixels_;
};

}  // namespace

cv::Mat3f cloud_with_nans(const Frame& frame) {
  cv::Mat3f cloud = geometry::back_project(frame.depth, frame.camera);
  cloud.setTo(cv::Scalar::all(std::numeric_limits<float>::quiet_NaN()), frame.depth == 0);
  return cloud;
}

std::vector<std::optional<double>> match_planes(const FoundPlanes& found, const simulate::Truth& truth,
                                                const cv::Mat1f& depth) {
  const int count = static_cast<int>(truth.planes.size());
  const Overlaps overlaps(truth.plane, count, found, depth > 0);
  std::vector<std::optional<double>> errors;
  for (int i = 0; i < count; ++i) {
    const Overlaps::Match match = overlaps.largest_with(i);
    if (match.true_pixels < 0.005 * depth.total()) continue;
    errors.emplace_back();
    if (match.iou < 0.5) continue;
    const cv::Vec3d normal = found.normals[match.patch];
    const cv::Vec3d true_normal = truth.planes[i].normal;
    errors.back() = std::atan2(cv::norm(normal.cross(true_normal)), std::abs(normal.dot(true_normal))) * 180 /
                    std::numbers::pi;
  }
  return errors;
}

FloorScore score_floor(const FoundPlanes& found, const cv::Mat1b& is_floor) {
  cv::Mat1i truth(is_floor.size(), -1);
  truth.setTo(0, is_floor);
  const Overlaps::Match match = Overlaps(truth, 1, found, cv::Mat1b(is_floor.size(), 1)).largest_with(0);
  return {match.shared / match.true_pixels, match.iou};
}

}  // namespace roomlab::bench
