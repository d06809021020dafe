#include "corpus/lens.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

namespace roomlab::corpus {
namespace {

/// Where the lens puts what the pinhole camera would put at this pixel (Brown and Conrady's model).
cv::Point2f distorted(cv::Point2f pixel, const Lens& lens) {
  std::array<float, 5> terms{};
  std::ranges::copy(lens.distortion, terms.begin());
  const auto [k1, k2, p1, p2, k3] = terms;
  const cv::Vec3f ray = lens.pinhole.back_project(pixel.x, pixel.y, 1);
  const float x = ray[0];
  const float y = ray[1];
  const float r2 = x * x + y * y;
  const float radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  return lens.pinhole.project({x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
                               y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y), 1});
}

struct Sighting {
  cv::Vec2d ray;  ///< x / z and y / z.
  cv::Vec2d pixel;
};

struct AxisFit {
  cv::Vec4d terms;  ///< c, f, f k1 and f k2.
  double median_error = 0;
};

/// Least squares for pixel = c + f ray (1 + k1 r^2 + k2 r^4) along one axis.
AxisFit fit_axis(const std::vector<Sighting>& sightings, int axis, bool with_distortion) {
  const auto regressors = [&](const Sighting& sighting) {
    const double x = sighting.ray[axis];
    const double r2 = with_distortion ? sighting.ray.dot(sighting.ray) : 0;
    return cv::Vec4d(1, x, x * r2, x * r2 * r2);
  };
  cv::Matx44d normal;
  cv::Vec4d target;
  for (const Sighting& sighting : sightings) {
    const cv::Vec4d row = regressors(sighting);
    normal += row * row.t();
    target += row * sighting.pixel[axis];
  }
  AxisFit fit{normal.solve(target, cv::DECOMP_SVD)};
  std::vector<double> errors;
  errors.reserve(sightings.size());
  for (const Sighting& sighting : sightings) {
    errors.push_back(std::abs(regressors(sighting).dot(fit.terms) - sighting.pixel[axis]));
  }
  const auto middle = errors.begin() + std::ssize(errors) / 2;
  std::ranges::nth_element(errors, middle);
  fit.median_error = *middle;
  return fit;
}

}  // namespace

cv::Mat undistorted(const cv::Mat& picture, const Lens& lens, int interpolation) {
  if (picture.empty() || lens.distortion.empty()) return picture;
  cv::Mat2f sources(picture.size());
  for (int v = 0; v < sources.rows; ++v) {
    for (int u = 0; u < sources.cols; ++u) sources(v, u) = distorted(cv::Point2f(u, v), lens);
  }
  cv::Mat result;
  cv::remap(picture, result, sources, cv::noArray(), interpolation);
  return result;
}

Box undistorted(const Box& box, const Lens& lens) {
  if (lens.distortion.empty()) return box;
  const cv::Point2f to_centres(-0.5F, -0.5F);
  // An object touches its box at the sides, not at the corners, which would make the box grow.
  const auto moved = [&](float across, float down) {
    const cv::Point2f seen = cv::Point2f(box.x + across * box.width, box.y + down * box.height) + to_centres;
    cv::Point2f ideal = seen;
    for (int step = 0; step < 20; ++step) ideal += seen - distorted(ideal, lens);
    return ideal - to_centres;
  };
  const float left = moved(0, 0.5F).x;
  const float top = moved(0.5F, 0).y;
  return {left, top, moved(1, 0.5F).x - left, moved(0.5F, 1).y - top};
}

void align_with_colour(Frame& frame, const DepthCamera& depth_camera) {
  const Camera& from = depth_camera.lens.pinhole;
  const cv::Matx33f colour_from_depth(depth_camera.rotation.data());
  const cv::Vec3f offset(depth_camera.translation.data());
  cv::Mat1f depth(frame.colour.size(), 0.0F);
  cv::Mat1f amplitude(frame.amplitude.empty() ? cv::Size() : depth.size(), 0.0F);
  for (int v = 0; v < frame.depth.rows; ++v) {
    for (int u = 0; u < frame.depth.cols; ++u) {
      const float measured = frame.depth(v, u);
      const cv::Vec3f point = colour_from_depth * from.back_project(u, v, measured) + offset;
      const float z = point[2];
      if (measured == 0 || z < measured / 4) continue;  // Missing, or all but inside the colour camera.
      // A depth pixel may cover several colour pixels. The nearest surface hides the others.
      const cv::Point2f centre = frame.camera.project(point);
      const cv::Point2f reach =
          cv::Point2f(frame.camera.fx / from.fx, frame.camera.fy / from.fy) * (0.55F * measured / z);
      const int right = std::min(depth.cols - 1, cvFloor(centre.x + reach.x));
      const int bottom = std::min(depth.rows - 1, cvFloor(centre.y + reach.y));
      for (int y = std::max(0, cvCeil(centre.y - reach.y)); y <= bottom; ++y) {
        for (int x = std::max(0, cvCeil(centre.x - reach.x)); x <= right; ++x) {
          if (depth(y, x) != 0 && depth(y, x) <= z) continue;
          depth(y, x) = z;
          if (!amplitude.empty()) amplitude(y, x) = frame.amplitude(v, u);
        }
      }
    }
  }
  frame.depth = depth;
  frame.amplitude = amplitude;
}

std::optional<Lens> fit_lens(const cv::Mat3f& points) {
  constexpr double kPinholeError = 0.1;  // Pixels.
  constexpr double kLargestError = 1;
  const int step = 1 + points.cols / 100;
  std::vector<Sighting> sightings;
  for (int v = 0; v < points.rows; v += step) {
    for (int u = 0; u < points.cols; u += step) {
      const cv::Vec3f& point = points(v, u);
      if (point[2] != 0) sightings.push_back({{point[0] / point[2], point[1] / point[2]}, cv::Vec2d(u, v)});
    }
  }
  if (sightings.empty()) return std::nullopt;
  for (const bool with_distortion : {false, true}) {
    const AxisFit across = fit_axis(sightings, 0, with_distortion);
    const AxisFit down = fit_axis(sightings, 1, with_distortion);
    if (std::max(across.median_error, down.median_error) > (with_distortion ? kLargestError : kPinholeError))
      continue;
    // Some cameras have x to the left and y up. The grid is the picture either way.
    const cv::Vec4f x = across.terms;
    const cv::Vec4f y = down.terms;
    Lens lens{{std::abs(x[1]), std::abs(y[1]), x[0], y[0]}};
    if (with_distortion) lens.distortion = {x[2] / x[1], x[3] / x[1]};
    if (lens.pinhole.known()) return lens;
  }
  return std::nullopt;
}

}  // namespace roomlab::corpus
