#include "detect/view.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/features/cell_channels.hpp"
#include "roomlab/geometry/floor.hpp"

namespace roomlab::detect {
namespace {

using features::kCellSize;

/// A time-of-flight camera's amplitude stands in for a missing picture, and flat grey if there is neither.
cv::Mat3b picture_at(const Frame& frame, cv::Size size) {
  cv::Mat3b picture = frame.colour;
  if (picture.empty() && frame.amplitude.empty()) return cv::Mat3b(size, cv::Vec3b::all(128));
  if (picture.empty()) {
    cv::Mat1b grey;
    frame.amplitude.convertTo(grey, CV_8U, 100 / std::max(cv::mean(frame.amplitude)[0], 1e-9));
    cv::cvtColor(grey, picture, cv::COLOR_GRAY2BGR);
  }
  if (picture.size() == size) return picture;
  cv::Mat3b resized;
  cv::resize(picture, resized, size, 0, 0,
             picture.cols > 1.5 * size.width ? cv::INTER_AREA : cv::INTER_LINEAR);
  return resized;
}

}  // namespace

cv::Size working_size(cv::Size size, float zoom) {
  if (size.empty()) throw InputError("a frame has neither a picture nor depth");
  const double scale = zoom * std::sqrt(320.0 * 240 / size.width / size.height);
  const auto side = [&](int pixels) {
    return std::clamp(cvRound(pixels * scale / kCellSize), 8, 600) * kCellSize;
  };
  return {side(size.width), side(size.height)};
}

bool has_usable_depth(const Frame& frame) {
  if (frame.depth.empty()) return false;
  if (!frame.camera.known()) throw InputError("a frame has depth but no camera; give fx, fy, cx and cy");
  constexpr double kLeastKnown = 0.2;
  return cv::countNonZero(frame.depth) >= kLeastKnown * static_cast<double>(frame.depth.total());
}

View make_view(const Frame& frame, Features features, DepthDetail detail, float zoom) {
  View view{.size = working_size(frame.size(), zoom)};
  view.camera =
      frame.camera.scaled(static_cast<float>(view.size.width) / static_cast<float>(frame.size().width),
                          static_cast<float>(view.size.height) / static_cast<float>(frame.size().height));
  const cv::Mat3b picture = picture_at(frame, view.size);
  if (features == Features::histograms) {
    cv::cvtColor(picture, view.grey, cv::COLOR_BGR2GRAY);
  } else {
    view.colour_cells = features::colour_channels(picture);
  }
  if (detail == DepthDetail::none) return view;

  const cv::Mat1f depth = features::filled_depth(frame.depth, view.size / 2);
  cv::resize(depth, view.distances, view.size / kCellSize, 0, 0, cv::INTER_AREA);
  view.floor = geometry::estimate_floor(frame);
  if (detail == DepthDetail::channels) {
    view.depth_cells = features::depth_channels(depth, view.camera.scaled(0.5F, 0.5F), view.floor);
  }
  return view;
}

Frame mirrored(const Frame& frame) {
  Frame mirror{.camera = frame.camera, .floor = frame.floor};
  if (!frame.colour.empty()) cv::flip(frame.colour, mirror.colour, 1);
  if (!frame.depth.empty()) cv::flip(frame.depth, mirror.depth, 1);
  if (!frame.amplitude.empty()) cv::flip(frame.amplitude, mirror.amplitude, 1);
  mirror.camera.cx = static_cast<float>(frame.size().width - 1) - frame.camera.cx;
  if (mirror.floor) mirror.floor->up[0] *= -1;
  return mirror;
}

Box rescaled(const Box& box, cv::Size from, cv::Size to) {
  const float x = static_cast<float>(to.width) / static_cast<float>(from.width);
  const float y = static_cast<float>(to.height) / static_cast<float>(from.height);
  return {box.x * x, box.y * y, box.width * x, box.height * y};
}

}  // namespace roomlab::detect
