#include "roomlab/geometry/floor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "geometry/inverse_depth.hpp"

namespace roomlab::geometry {
namespace {

constexpr float kDegree = std::numbers::pi_v<float> / 180;

struct Surfel {
  cv::Vec3f point;
  cv::Vec3f normal;
};

struct Lattice {
  std::vector<Surfel> surfels;
  float cell_area = 0;  ///< What one surfel covers, one metre from the camera.
};

/// The inverse of the mean depth around a pixel, leaving out holes.
float local_inverse_depth(const cv::Mat1f& depth, int u, int v) {
  float sum = 0;
  int count = 0;
  for (int row = v - 1; row <= v + 1; ++row) {
    for (const float z : std::span(depth[row] + u - 1, 3)) {
      sum += z;
      count += z > 0 ? 1 : 0;
    }
  }
  return count > 0 ? count / sum : 0;
}

/// Points with normals, on a lattice of about 3000 whatever the resolution, away from steps in depth.
Lattice sample_surfels(const cv::Mat1f& depth, const Camera& camera) {
  const int step = std::max(1, static_cast<int>(std::lround(std::sqrt(depth.total() / 3000.))));
  cv::Mat1f w(std::max(0, (depth.rows + step - 3) / step), std::max(0, (depth.cols + step - 3) / step));
  for (int j = 0; j < w.rows; ++j) {
    for (int i = 0; i < w.cols; ++i) w(j, i) = local_inverse_depth(depth, 1 + i * step, 1 + j * step);
  }
  std::vector<Surfel> surfels;
  surfels.reserve(w.total());
  for (int j = 1; j + 1 < w.rows; ++j) {
    for (int i = 1; i + 1 < w.cols; ++i) {
      const float centre = w(j, i);
      const float left = w(j, i - 1);
      const float right = w(j, i + 1);
      const float above = w(j - 1, i);
      const float below = w(j + 1, i);
      const float bend = std::abs(left + right - 2 * centre) + std::abs(above + below - 2 * centre);
      const bool smooth = std::min({left, right, above, below}) > 0 && bend < 0.04F * centre;
      if (!smooth) continue;
      const cv::Vec3f ray = camera.back_project(1 + i * step, 1 + j * step, 1);
      surfels.push_back(
          {ray / centre, normal_from_slopes(ray, centre, (right - left) * camera.fx / (2 * step),
                                            (below - above) * camera.fy / (2 * step))});
    }
  }
  return {std::move(surfels), step * step / (camera.fx * camera.fy)};
}

/// Tukey's weight for an angle, given the squares of its sine and of the sine at which it reaches 0.
float tukey(float sine_squared, float limit_squared) {
  const float slack = 1 - sine_squared / limit_squared;
  const float positive = (slack + std::abs(slack)) / 2;  // A branch here would be unpredictable.
  return positive * positive;
}

/// The best of a fan of pitches. Turned by 90 degrees a room looks as square as before, so pitches
/// near the usual one are preferred.
cv::Vec3f coarse_up(const std::vector<Surfel>& surfels) {
  constexpr float kUsualPitch = 10;
  constexpr float kLimit = 0.07F;  // 15 degrees.
  cv::Vec3f best;
  float best_score = -1;
  for (int pitch = -30; pitch <= 60; pitch += 10) {
    const cv::Vec3f up(0, -std::cos(pitch * kDegree), -std::sin(pitch * kDegree));
    float support = 1;
    for (std::size_t i = 0; i < surfels.size(); i += 3) {
      const float cosine = up.dot(surfels[i].normal);
      support += tukey(cosine * cosine, kLimit) + tukey(1 - cosine * cosine, kLimit);
    }
    const float surprise = (pitch - kUsualPitch) / 60;
    const float score = support * std::exp(-surprise * surprise);
    if (score > best_score) {
      best_score = score;
      best = up;
    }
  }
  return best;
}

/// One Gauss-Newton step that turns `up` along level surfaces' normals and across upright ones'
/// (after Gupta, Arbelaez and Malik, CVPR 2013). A weak pull towards no roll settles what a lone
/// wall leaves open.
cv::Vec3f refine_up(const std::vector<Surfel>& surfels, const cv::Vec3f& up, float limit_degrees) {
  const float limit = std::pow(std::sin(limit_degrees * kDegree), 2.F);
  const cv::Vec3f forward = cv::normalize(up.cross({1, 0, 0}));
  const cv::Vec3f side = forward.cross(up);
  const float prior = 1 + 0.01F * surfels.size();
  cv::Matx22f hessian(prior, 0, 0, prior);
  cv::Vec2f gradient(-prior * up[0], 0);
  for (const Surfel& surfel : surfels) {
    const float cosine = up.dot(surfel.normal);
    const float x = side.dot(surfel.normal);
    const float y = forward.dot(surfel.normal);
    const float upright = tukey(cosine * cosine, limit);
    const float level = 2 * tukey(1 - cosine * cosine, limit);
    hessian +=
        cv::Matx22f(upright * x * x + level, upright * x * y, upright * x * y, upright * y * y + level);
    gradient += cv::Vec2f(x, y) * (cosine * (level - upright));
  }
  const cv::Vec2f turn = hessian.solve(gradient, cv::DECOMP_LU);
  return cv::normalize(up + turn[0] * side + turn[1] * forward);
}

/// What lies in a horizontal slice of the room, some way below the camera.
struct Slice {
  float surfels = 0;
  float level_surfels = 0;
  float level_area = 0;  ///< Square metres that face up.
  float level_drop = 0;  ///< The sum of the level surfels' distances below the camera.
};

constexpr float kSliceHeight = 0.04F;
using Slices = std::array<Slice, 100>;

Slices slice_room(const Lattice& lattice, const cv::Vec3f& up) {
  constexpr float kTrustedDepth = 4;  // Windows and mirrors would otherwise add huge areas.
  Slices slices{};
  for (const Surfel& surfel : lattice.surfels) {
    const float drop = -up.dot(surfel.point);
    if (!(drop > 2 * kSliceHeight)) continue;
    Slice& slice = slices[static_cast<std::size_t>(std::min(drop / kSliceHeight, slices.size() - 1.F))];
    slice.surfels += 1;
    if (up.dot(surfel.normal) < 0.9F) continue;
    slice.level_surfels += 1;
    slice.level_area += lattice.cell_area * std::pow(std::min(surfel.point[2], kTrustedDepth), 3.F) / drop;
    slice.level_drop += drop;
  }
  return slices;
}

/// The log odds that a level surface is the floor. The further it would put the camera from its usual
/// height, the larger it must be: at worst 1.6 square metres. Little may be seen beneath it.
float floor_odds(float height, float area, float surfels, float surfels_beneath) {
  constexpr float kLeastArea = 0.03F;
  const float surprise = (height - kUsualCameraHeight) / 0.2F;
  return std::log(area / kLeastArea) - std::min(surprise * surprise / 2, 4.F) -
         3 * std::log1p(surfels_beneath / (5 + surfels / 4));
}

float camera_height(const Slices& slices) {
  constexpr float kOutliers = 5;
  constexpr int kClearance = 4;
  float height = kUsualCameraHeight;
  float best_odds = 0;
  float beneath = 0;
  for (int i = static_cast<int>(slices.size()) - kClearance - 1; i > 0; --i) {
    beneath += slices[i + kClearance].surfels;
    if (best_odds == 0 && beneath <= kOutliers)
      height = std::max(kUsualCameraHeight, (i + kClearance) * kSliceHeight);
    const auto around = [&](float Slice::* sum) {
      return slices[i - 1].*sum + slices[i].*sum + slices[i + 1].*sum;
    };
    const float surfels = around(&Slice::level_surfels);
    if (surfels < kOutliers) continue;
    const float drop = around(&Slice::level_drop) / surfels;
    const float odds = floor_odds(drop, around(&Slice::level_area), surfels, beneath);
    if (odds > best_odds) {
      best_odds = odds;
      height = drop;
    }
  }
  return height;
}

}  // namespace

Floor estimate_floor(const Frame& frame) {
  if (frame.floor) return *frame.floor;
  require_camera(frame.depth, frame.camera);
  const Lattice lattice = sample_surfels(frame.depth, frame.camera);
  if (lattice.surfels.empty()) return {.camera_height = kUsualCameraHeight};
  cv::Vec3f up = coarse_up(lattice.surfels);
  for (const float limit : {30, 25, 20, 15, 12, 12, 10}) up = refine_up(lattice.surfels, up, limit);
  return {up, camera_height(slice_room(lattice, up))};
}

}  // namespace roomlab::geometry
