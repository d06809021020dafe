#include "roomlab/shapes/edges.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "shapes/regions.hpp"

namespace roomlab::shapes {
namespace {

constexpr float kSobelGain = 3;  ///< About what Sobel's filter makes of a softened step of one grey level.

/// Where a picture lies on a canvas.
cv::Rect placement(cv::Size picture, int size) {
  const double zoom = static_cast<double>(size) / std::max(picture.width, picture.height);
  const int width = std::max(1, cvRound(picture.width * zoom));
  const int height = std::max(1, cvRound(picture.height * zoom));
  return {(size - width) / 2, (size - height) / 2, width, height};
}

/// The direction of the gradient in the colour channel where it is steepest.
std::uint8_t steepest_direction(const cv::Vec3s& dx, const cv::Vec3s& dy) {
  const auto steepness = [&](int c) { return dx[c] * dx[c] + dy[c] * dy[c]; };
  const int channel = std::ranges::max({0, 1, 2}, {}, steepness);
  return static_cast<std::uint8_t>(
      std::lround(std::atan2(dy[channel], dx[channel]) * 128 / std::numbers::pi));
}

}  // namespace

void EdgeOptions::describe(OptionList& list) {
  list.choice("source", source, {{"edges", Source::edges}, {"regions", Source::regions}},
              "Boundaries are Canny's edges, or the borders of a region segmentation.");
  list.add("size", size, "The side of the square canvas that pictures are scaled to, in pixels.")
      .within(32, 256);
  list.add("blur", blur, "The deviation of the smoothing, in canvas pixels.").within(0, 8);
  list.add("contrast", contrast, "The step in grey levels that starts an edge; half continues one.")
      .within(1, 255);
  list.add("region_scale", region_scale, "Larger values give larger regions.").at_least(1);
}

Edges find_edges(const cv::Mat3b& picture, const EdgeOptions& options) {
  if (picture.empty())
    throw InputError("shapes are found in colour or grey pictures, and this frame has none");
  const cv::Rect place = placement(picture.size(), options.size);
  cv::Mat3b scaled;
  cv::resize(picture, scaled, place.size(), 0, 0,
             place.width < picture.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
  if (options.blur > 0) cv::GaussianBlur(scaled, scaled, {}, options.blur);
  cv::Mat3s dx;
  cv::Mat3s dy;
  cv::Sobel(scaled, dx, CV_16S, 1, 0);
  cv::Sobel(scaled, dy, CV_16S, 0, 1);
  cv::Mat1b marks;
  if (options.source == EdgeOptions::Source::regions) {
    marks = region_borders(scaled, options.region_scale);
  } else {
    const float strong = kSobelGain * options.contrast;
    cv::Canny(dx, dy, marks, strong / 2, strong, true);
  }

  Edges edges{.size = options.size};
  for (int y = 0; y < marks.rows; ++y) {
    for (int x = 0; x < marks.cols; ++x) {
      if (marks(y, x) == 0) continue;
      edges.points.push_back({static_cast<std::int16_t>(place.x + x), static_cast<std::int16_t>(place.y + y),
                              steepest_direction(dx(y, x), dy(y, x))});
    }
  }
  return edges;
}

Box bounds(std::span<const Edgel> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Edgel::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Edgel::y);
  return {static_cast<float>(left.x), static_cast<float>(top.y), right.x - left.x + 1.F,
          bottom.y - top.y + 1.F};
}

Box canvas_to_picture(const Box& box, int size, cv::Size picture) {
  const cv::Rect2f place = placement(picture, size);
  const cv::Rect2f inside = cv::Rect2f(box.x, box.y, box.width, box.height) & place;
  if (inside.empty()) return {};
  const float across = picture.width / place.width;
  const float down = picture.height / place.height;
  return {(inside.x - place.x) * across, (inside.y - place.y) * down, inside.width * across,
          inside.height * down};
}

}  // namespace roomlab::shapes
