#include "roomlab/core/camera.hpp"

#include <cmath>

namespace roomlab {

cv::Mat1f axial_from_radial(const cv::Mat1f& range, const Camera& camera) {
  cv::Mat1f depth(range.size());
  for (int v = 0; v < range.rows; ++v) {
    for (int u = 0; u < range.cols; ++u) {
      const cv::Vec3f ray = camera.back_project(u, v, 1);
      depth(v, u) = range(v, u) / std::sqrt(ray.dot(ray));
    }
  }
  return depth;
}

}  // namespace roomlab
