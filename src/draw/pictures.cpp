#include <algorithm>
#include <cmath>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/draw/draw.hpp"

namespace roomlab::draw {
namespace {

/// Returns fall with the square of the range, so their square root shows more. Twice the mean
/// becomes white: the maximum is usually a glint.
cv::Mat3b amplitude_picture(const cv::Mat1f& amplitude) {
  cv::Mat1f root;
  cv::sqrt(cv::abs(amplitude), root);
  const double mean = cv::mean(root)[0];
  cv::Mat1b grey;
  root.convertTo(grey, CV_8U, mean > 0 ? 128 / mean : 0);
  cv::Mat3b picture;
  cv::cvtColor(grey, picture, cv::COLOR_GRAY2BGR);
  return picture;
}

std::string encode(const cv::Mat3b& picture, const std::string& extension, const std::vector<int>& settings) {
  std::vector<uchar> bytes;
  if (picture.empty() || !cv::imencode(extension, picture, bytes, settings)) {
    throw Error("cannot encode a picture of {}x{} pixels as {}", picture.cols, picture.rows, extension);
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

cv::Vec3b palette(int index) {
  constexpr double kGoldenTurn = 0.381966;
  const double hue = 0.33 + index * kGoldenTurn;
  const auto channel = [hue](double peak) {
    return cv::saturate_cast<uchar>(160 + 120 * std::cos(2 * CV_PI * (hue - peak)));
  };
  return {channel(2.0 / 3), channel(1.0 / 3), channel(0)};
}

cv::Mat3b depth_picture(const cv::Mat1f& depth, float farthest) {
  if (depth.empty()) return {};
  cv::Mat1b nearness;
  depth.convertTo(nearness, CV_8U, -235 / farthest, 255);
  cv::Mat3b picture;
  cv::applyColorMap(cv::Mat(cv::max(nearness, 20)), picture, cv::COLORMAP_TURBO);
  picture.setTo(0, depth <= 0);
  return picture;
}

cv::Mat3b picture_of(const Frame& frame) {
  if (!frame.colour.empty()) return frame.colour.clone();
  return frame.amplitude.empty() ? depth_picture(frame.depth) : amplitude_picture(frame.amplitude);
}

cv::Mat3b with_regions(const cv::Mat3b& picture, const cv::Mat1i& labels, float opacity) {
  cv::Mat3b result = picture.clone();
  if (labels.empty() || picture.empty()) return result;
  cv::Mat1i region;
  cv::resize(labels, region, picture.size(), 0, 0, cv::INTER_NEAREST);
  for (int y = 0; y < result.rows; ++y) {
    for (int x = 0; x < result.cols; ++x) {
      const int label = region(y, x);
      if (label < 0) continue;
      const bool on_edge = region(y, std::min(x + 1, result.cols - 1)) != label ||
                           region(std::min(y + 1, result.rows - 1), x) != label;
      const float tint = on_edge ? 1 : opacity;
      result(y, x) = result(y, x) * (1 - tint) + palette(label) * tint;
    }
  }
  return result;
}

cv::Mat3b contact_sheet(std::span<const cv::Mat3b> pictures, int columns) {
  constexpr int kGap = 4;
  if (pictures.empty()) return {};
  const int count = static_cast<int>(pictures.size());
  columns = std::clamp(columns, 1, count);
  cv::Size cell;
  for (const cv::Mat3b& picture : pictures) {
    cell = {std::max(cell.width, picture.cols + kGap), std::max(cell.height, picture.rows + kGap)};
  }
  const int rows = (count + columns - 1) / columns;
  cv::Mat3b sheet(rows * cell.height - kGap, columns * cell.width - kGap, cv::Vec3b::all(255));
  for (int i = 0; i < count; ++i) {
    const cv::Mat3b& picture = pictures[i];
    const cv::Point corner(i % columns * cell.width + (cell.width - kGap - picture.cols) / 2,
                           i / columns * cell.height + (cell.height - kGap - picture.rows) / 2);
    if (!picture.empty()) picture.copyTo(sheet(cv::Rect(corner, picture.size())));
  }
  return sheet;
}

std::string to_jpeg(const cv::Mat3b& picture, int quality) {
  return encode(picture, ".jpg", {cv::IMWRITE_JPEG_QUALITY, quality});
}

std::string to_png(const cv::Mat3b& picture) { return encode(picture, ".png", {}); }

}  // namespace roomlab::draw
