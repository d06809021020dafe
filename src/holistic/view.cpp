#include "roomlab/holistic/view.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "holistic/maps.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/geometry/cloud.hpp"
#include "roomlab/geometry/floor.hpp"

namespace roomlab::holistic {
namespace {

cv::Mat1f where_positive(const cv::Mat1f& map) {
  cv::Mat1f ones;
  cv::threshold(map, ones, 0, 1, cv::THRESH_BINARY);
  return ones;
}

/// Zeros are missing, and stay so where no more than `least_share` of a new pixel is known.
cv::Mat1f resized_with_holes(const cv::Mat1f& map, cv::Size size, float least_share) {
  cv::Mat1f means = resized(map, size);
  const cv::Mat1f shares = resized(where_positive(map), size);
  std::transform(means[0], means[0] + means.total(), shares[0], means[0],
                 [=](float mean, float share) { return share > least_share ? mean / share : 0; });
  return means;
}

void add_colour(const cv::Mat3b& colour, View& view) {
  cv::Mat converted;
  cv::cvtColor(colour, converted, cv::COLOR_BGR2YCrCb);
  std::vector<cv::Mat> planes;
  cv::split(converted, planes);
  planes[0].convertTo(view.lightness, CV_32F, 1 / 255.0);
  planes[1].convertTo(view.redness, CV_32F, 1 / 64.0, -2);
  planes[2].convertTo(view.blueness, CV_32F, 1 / 64.0, -2);
}

void add_depth(const Frame& frame, const Floor& floor, View& view) {
  constexpr float kNearest = 0.3F;
  const cv::Mat1f depth = fill_holes(frame.depth);
  const cv::Mat3f normals = geometry::surface_normals(depth, frame.camera);
  const cv::Vec3f right = cv::normalize(cv::Vec3f(0, 0, 1).cross(floor.up));
  view.measured = where_positive(frame.depth);
  cv::log(cv::max(depth, kNearest), view.log_depth);
  for (cv::Mat1f* map : {&view.height, &view.facing_up, &view.facing_right}) map->create(depth.size());
  for (int y = 0; y < depth.rows; ++y) {
    for (int x = 0; x < depth.cols; ++x) {
      view.height(y, x) = floor.height_of(frame.camera.back_project(x, y, depth(y, x)));
      view.facing_up(y, x) = normals(y, x).dot(floor.up);
      view.facing_right(y, x) = normals(y, x).dot(right);
    }
  }
}

}  // namespace

Senses senses_of(const Frame& frame) {
  return {!frame.colour.empty(),
          !frame.depth.empty() && 4 * cv::countNonZero(frame.depth) >= frame.depth.size().area()};
}

Frame with_focal_length(const Frame& frame, float focal_length) {
  constexpr float kCloseEnough = 0.03F;
  const cv::Size size = frame.size();
  if (size.empty()) throw InputError("the frame has neither a picture nor depth");
  if (!frame.depth.empty() && frame.depth.size() != size) {
    throw InputError("the picture is {}x{}, but its depth is {}x{}", size.width, size.height,
                     frame.depth.cols, frame.depth.rows);
  }
  const float usual = kViewFocalLength * std::sqrt(static_cast<float>(size.area()) / (320 * 240));
  const Camera camera = frame.camera.known()
                            ? frame.camera
                            : Camera{usual, usual, (size.width - 1) / 2.F, (size.height - 1) / 2.F};
  // The bounds keep telephoto lenses and panoramas, from 11 to 120 degrees, to a size that can be described.
  const auto side = [&](int pixels, float focal) {
    if (std::abs(focal_length / focal - 1) < kCloseEnough && pixels < 3.5F * focal_length) return pixels;
    return cvRound(std::clamp(pixels / focal, 0.2F, 3.5F) * focal_length);
  };
  const cv::Size wanted(side(size.width, camera.fx), side(size.height, camera.fy));
  Frame result{.camera = camera.scaled(static_cast<float>(wanted.width) / size.width,
                                       static_cast<float>(wanted.height) / size.height),
               .floor = frame.floor};
  if (!frame.colour.empty()) result.colour = resized(frame.colour, wanted);
  if (!frame.depth.empty())
    result.depth = wanted == size ? frame.depth : resized_with_holes(frame.depth, wanted, 0.4F);
  return result;
}

cv::Mat1f fill_holes(const cv::Mat1f& depth) {
  const int known = cv::countNonZero(depth);
  if (known == 0 || known == depth.size().area()) return depth;
  const cv::Size half((depth.cols + 1) / 2, (depth.rows + 1) / 2);
  cv::Mat1f filled = resized(fill_holes(resized_with_holes(depth, half, 0)), depth.size());
  depth.copyTo(filled, depth > 0);
  return filled;
}

View make_view(const Frame& frame, Senses senses, float focal_length) {
  constexpr float kMargin = 0.03F;  // Of the focal length.
  Frame standard = with_focal_length(frame, focal_length);
  const cv::Size size = standard.size();
  View view;
  if (senses.colour) {
    add_colour(standard.colour.empty() ? cv::Mat3b(size, cv::Vec3b()) : standard.colour, view);
  }
  if (senses.depth) {
    if (standard.depth.empty()) standard.depth = cv::Mat1f(size, 0.F);
    add_depth(standard, geometry::estimate_floor(frame.camera.known() ? frame : standard), view);
  }
  const int margin = std::min({cvRound(kMargin * focal_length), size.width / 4, size.height / 4});
  const cv::Rect inner(margin, margin, size.width - 2 * margin, size.height - 2 * margin);
  return map_view(view, [&](const cv::Mat1f& map) { return map(inner).clone(); });
}

View mirrored(const View& view) {
  View result = map_view(view, [](const cv::Mat1f& map) {
    cv::Mat1f flipped;
    cv::flip(map, flipped, 1);
    return flipped;
  });
  if (!result.facing_right.empty()) result.facing_right *= -1;
  return result;
}

}  // namespace roomlab::holistic
