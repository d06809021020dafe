#pragma once

// Pictures for people. Every function returns a new picture and leaves its arguments alone, so
// calls nest: to_jpeg(with_bars(with_detections(picture_of(frame), found, objects), posterior)).

#include <opencv2/core.hpp>
#include <span>
#include <string>
#include <utility>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"

namespace roomlab::draw {

/// A bright colour for each index from 0. Neighbouring indices are far apart in hue.
cv::Vec3b palette(int index);

/// Depth from red (near) to blue (`farthest` metres and beyond). Missing depth is black.
cv::Mat3b depth_picture(const cv::Mat1f& depth, float farthest = 8);

/// The best view of a frame: its colour, or else its amplitude, or else its depth.
cv::Mat3b picture_of(const Frame& frame);

/// Tints and outlines each region of a label image, such as plane patches, in its palette colour.
/// Negative labels are left clear. The labels are stretched to the size of the picture.
cv::Mat3b with_regions(const cv::Mat3b& picture, const cv::Mat1i& labels, float opacity = 0.55F);

struct LabelledBox {
  Box box{};
  std::string label{};
  int colour = 0;      ///< An index into the palette.
  bool faint = false;  ///< A thin outline, as for an ignored object.
};

/// Later boxes cover earlier ones. Boxes may reach outside the picture; labels stay inside.
cv::Mat3b with_boxes(const cv::Mat3b& picture, std::span<const LabelledBox> boxes);

/// The detections of at least this probability, labelled like "bed 0.93", the likeliest on top.
cv::Mat3b with_detections(const cv::Mat3b& picture, std::span<const Detection> detections,
                          std::span<const std::string> objects, float min_probability = 0.5F);

cv::Mat3b with_annotations(const cv::Mat3b& picture, std::span<const Annotation> annotations,
                           std::span<const std::string> objects);

/// Adds a named bar under the picture for each probability, and highlights the largest.
cv::Mat3b with_bars(const cv::Mat3b& picture, std::span<const std::pair<std::string, double>> bars);

/// Adds a line of text under the picture. The font has ASCII only; other characters show as "?".
cv::Mat3b with_caption(const cv::Mat3b& picture, const std::string& caption);

/// Lays pictures out row by row, each centred in a cell as large as the largest of them.
cv::Mat3b contact_sheet(std::span<const cv::Mat3b> pictures, int columns);

/// The bytes of a file, for Picture::encoded or write_file.
std::string to_jpeg(const cv::Mat3b& picture, int quality = 85);
std::string to_png(const cv::Mat3b& picture);

}  // namespace roomlab::draw
