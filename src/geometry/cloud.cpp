#include "roomlab/geometry/cloud.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "geometry/inverse_depth.hpp"

namespace roomlab::geometry {
namespace {

/// The x of each column's ray.
std::vector<float> column_rays(int columns, const Camera& camera) {
  std::vector<float> rays(columns);
  for (int u = 0; u < columns; ++u) rays[u] = camera.back_project(u, 0, 1)[0];
  return rays;
}

/// For each pixel, the sum and the number of the differences in inverse depth to its neighbours on
/// the same surface: along x, then along y. `padded` has a rim of missing pixels.
cv::Mat4f neighbour_differences(const cv::Mat1f& padded, const Camera& camera) {
  constexpr float kSteepestSlope = 10;  // The tangent of 84 degrees.
  constexpr float kNoise = 0.02F;
  const float largest_step = kNoise + kSteepestSlope / std::min(camera.fx, camera.fy);
  const auto joined = [largest_step](float a, float b) {
    return std::abs(a - b) < largest_step * std::min(a, b) ? 1.F : 0.F;
  };
  cv::Mat4f differences(padded.rows - 2, padded.cols - 2);
  for (int v = 0; v < differences.rows; ++v) {
    const float* above = padded[v] + 1;
    const float* row = padded[v + 1] + 1;
    const float* below = padded[v + 2] + 1;
    auto* out = differences.ptr<float>(v);
    for (int u = 0, columns = differences.cols; u < columns; ++u) {
      const float w = row[u];
      const float left = joined(w, row[u - 1]);
      const float right = joined(w, row[u + 1]);
      const float up = joined(w, above[u]);
      const float down = joined(w, below[u]);
      out[4 * u] = left * (w - row[u - 1]) + right * (row[u + 1] - w);
      out[4 * u + 1] = left + right;
      out[4 * u + 2] = up * (w - above[u]) + down * (below[u] - w);
      out[4 * u + 3] = up + down;
    }
  }
  return differences;
}

}  // namespace

cv::Mat3f back_project(const cv::Mat1f& depth, const Camera& camera) {
  require_camera(depth, camera);
  const std::vector<float> xs = column_rays(depth.cols, camera);
  cv::Mat3f cloud(depth.size());
  for (int v = 0; v < depth.rows; ++v) {
    const float y = camera.back_project(0, v, 1)[1];
    for (int u = 0; u < depth.cols; ++u) cloud(v, u) = cv::Vec3f(xs[u], y, 1) * depth(v, u);
  }
  return cloud;
}

cv::Mat3f surface_normals(const cv::Mat1f& depth, const Camera& camera, float smoothing) {
  require_camera(depth, camera);
  if (depth.empty()) return {};
  cv::Mat1f padded = cv::Mat1f::zeros(depth.rows + 2, depth.cols + 2);
  for (int v = 0; v < depth.rows; ++v)
    std::transform(depth[v], depth[v] + depth.cols, padded[v + 1] + 1, inverse);

  cv::Mat4f differences = neighbour_differences(padded, camera);
  const float sigma = smoothing * std::numbers::pi_v<float> / 180 * camera.fx;
  const int window = 2 * static_cast<int>(std::ceil(2 * sigma)) + 1;
  cv::GaussianBlur(differences, differences, {window, window}, sigma, sigma, cv::BORDER_CONSTANT);

  const std::vector<float> xs = column_rays(depth.cols, camera);
  cv::Mat3f normals(depth.size());
  for (int v = 0; v < depth.rows; ++v) {
    const float y = camera.back_project(0, v, 1)[1];
    for (int u = 0; u < depth.cols; ++u) {
      const float w = padded(v + 1, u + 1);
      const cv::Vec4f& sums = differences(v, u);
      normals(v, u) = w > 0 && sums[1] > 0 && sums[3] > 0
                          ? normal_from_slopes({xs[u], y, 1}, w, camera.fx * sums[0] / sums[1],
                                               camera.fy * sums[2] / sums[3])
                          : cv::Vec3f();
    }
  }
  return normals;
}

}  // namespace roomlab::geometry
