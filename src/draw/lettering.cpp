#include <fmt/format.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "roomlab/draw/draw.hpp"

namespace roomlab::draw {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr double kFontScale = 0.38;
constexpr int kLineHeight = 14;
constexpr int kMargin = 3;

int width_of(const std::string& text) {
  return cv::getTextSize(text, kFont, kFontScale, 1, nullptr).width + 2 * kMargin;
}

/// Writes in black on the line whose top left corner is given.
void write_line(cv::Mat3b& picture, const std::string& text, cv::Point corner) {
  cv::putText(picture, text, corner + cv::Point(kMargin, kLineHeight - 4), kFont, kFontScale,
              cv::Scalar::all(0), 1, cv::LINE_AA);
}

cv::Mat3b with_blank_lines(const cv::Mat3b& picture, int lines) {
  cv::Mat3b result(picture.rows + lines * kLineHeight + kMargin, picture.cols, cv::Vec3b::all(255));
  if (!picture.empty()) picture.copyTo(result.rowRange(0, picture.rows));
  return result;
}

}  // namespace

cv::Mat3b with_boxes(const cv::Mat3b& picture, std::span<const LabelledBox> boxes) {
  cv::Mat3b result = picture.clone();
  const cv::Rect2f whole(0, 0, result.cols, result.rows);
  for (const auto& [box, label, colour, faint] : boxes) {
    const cv::Rect outline = cv::Rect2f(box.x, box.y, box.width, box.height) & whole;
    if (outline.empty()) continue;
    const cv::Scalar ink(palette(colour));
    cv::rectangle(result, outline, ink, faint ? 1 : 2);
    if (label.empty()) continue;
    const int width = width_of(label);
    const cv::Point corner(std::max(0, std::min(outline.x - 1, result.cols - width)),
                           std::max(0, outline.y - kLineHeight));
    cv::rectangle(result, cv::Rect(corner, cv::Size(width, kLineHeight)), ink, cv::FILLED);
    write_line(result, label, corner);
  }
  return result;
}

cv::Mat3b with_detections(const cv::Mat3b& picture, std::span<const Detection> detections,
                          std::span<const std::string> objects, float min_probability) {
  std::vector<Detection> rising(detections.begin(), detections.end());
  std::ranges::stable_sort(rising, {}, &Detection::probability);
  std::vector<LabelledBox> boxes;
  for (const auto& [object, box, probability] : rising) {
    if (probability < min_probability) continue;
    boxes.push_back({box, fmt::format("{} {:.2f}", objects[object], probability), object});
  }
  return with_boxes(picture, boxes);
}

cv::Mat3b with_annotations(const cv::Mat3b& picture, std::span<const Annotation> annotations,
                           std::span<const std::string> objects) {
  std::vector<LabelledBox> boxes;
  for (const auto& [object, box, ignored] : annotations) {
    boxes.push_back({box, ignored ? "" : objects[object], object, ignored});
  }
  return with_boxes(picture, boxes);
}

cv::Mat3b with_bars(const cv::Mat3b& picture, std::span<const std::pair<std::string, double>> bars) {
  cv::Mat3b result = with_blank_lines(picture, static_cast<int>(bars.size()));
  int left = 0;
  double largest = 0;
  for (const auto& [name, probability] : bars) {
    left = std::max(left, width_of(name));
    largest = std::max(largest, probability);
  }
  const int right = result.cols - width_of("0.00");
  int top = picture.rows + kMargin;
  for (const auto& [name, probability] : bars) {
    const auto fill = [&](double share, const cv::Scalar& ink) {
      const int length = cvRound(std::clamp(share, 0.0, 1.0) * (right - left));
      cv::rectangle(result, cv::Rect(left, top + 2, length, kLineHeight - 4), ink, cv::FILLED);
    };
    fill(1, cv::Scalar::all(238));
    fill(probability, probability == largest ? cv::Scalar(190, 110, 30) : cv::Scalar::all(165));
    write_line(result, name, {0, top});
    write_line(result, fmt::format("{:.2f}", probability), {right, top});
    top += kLineHeight;
  }
  return result;
}

cv::Mat3b with_caption(const cv::Mat3b& picture, const std::string& caption) {
  cv::Mat3b result = with_blank_lines(picture, 1);
  write_line(result, caption, {0, picture.rows + kMargin});
  return result;
}

}  // namespace roomlab::draw
