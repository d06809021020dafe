#pragma once

#include <opencv2/core.hpp>

#include "roomlab/core/box.hpp"
#include "roomlab/core/frame.hpp"
#include "roomlab/detect/model.hpp"

namespace roomlab::detect {

/// A frame at the working resolution, reduced to what detectors read. It is small enough for training
/// to keep thousands. Parts that were not asked for are empty.
struct View {
  cv::Size size{};
  Camera camera{};
  cv::Mat1b grey{};
  cv::Mat colour_cells{};
  cv::Mat depth_cells{};
  cv::Mat1f distances{};  ///< Of each cell, along the optical axis.
  Floor floor{};

  bool has_depth() const { return !distances.empty(); }
};

/// Whether enough of the depth is known for the rest to be filled in.
bool has_usable_depth(const Frame& frame);

enum class DepthDetail { none, distances, channels };

/// The size with the same proportions and the area of 320x240, times the square of `zoom`.
cv::Size working_size(cv::Size size, float zoom = 1);

/// Any detail but `none` needs usable depth.
View make_view(const Frame& frame, Features features, DepthDetail detail, float zoom = 1);

Frame mirrored(const Frame& frame);

/// The same part of a picture of another size.
Box rescaled(const Box& box, cv::Size from, cv::Size to);

}  // namespace roomlab::detect
