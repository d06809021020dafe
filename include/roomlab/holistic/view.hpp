#pragma once

// Whole-frame descriptors count patterns of a fixed size in pixels, so every sensor's frames are
// first brought to one number of pixels a degree. A wider lens then gives a larger picture of the
// same patterns, and a finer sensor the same picture.

#include <opencv2/core.hpp>

#include "roomlab/core/frame.hpp"

namespace roomlab::holistic {

/// Which of a frame's pictures something reads, or a frame has.
struct Senses {
  bool colour = false;
  bool depth = false;

  bool covers(Senses other) const { return (colour || !other.colour) && (depth || !other.depth); }
  Senses operator|(Senses other) const { return {colour || other.colour, depth || other.depth}; }
};

/// What a frame has. Depth counts if at least a quarter of it is measured.
Senses senses_of(const Frame& frame);

/// The focal length of a view, in pixels: 320 pixels span 63 degrees.
inline constexpr float kViewFocalLength = 260;

/// Aligned maps of one size, with no holes. Those of a sense that was not asked for are empty, and
/// those of one that the frame lacks are zero.
struct View {
  cv::Mat1f lightness{};  ///< From 0 to 1.
  cv::Mat1f redness{};
  cv::Mat1f blueness{};
  cv::Mat1f log_depth{};
  cv::Mat1f height{};        ///< Metres above the floor.
  cv::Mat1f facing_up{};     ///< The normal's component against gravity.
  cv::Mat1f facing_right{};  ///< Its level component across the picture.
  cv::Mat1f measured{};      ///< 1 where the sensor gave depth, and 0 where it was filled in.

  cv::Size size() const { return lightness.empty() ? log_depth.size() : lightness.size(); }
};

/// The frame as a camera of this focal length would see it. A picture from an unknown camera is
/// taken to show as much as 63 by 50 degrees do. Throws InputError if the frame has no picture, or if
/// its pictures differ in size.
Frame with_focal_length(const Frame& frame, float focal_length);

/// Depth whose holes are interpolated from their rims, coarse to fine. If nothing is measured, it stays so.
cv::Mat1f fill_holes(const cv::Mat1f& depth);

/// A thin margin is left out, since many cameras leave a rim there.
View make_view(const Frame& frame, Senses senses, float focal_length = kViewFocalLength);

/// The view of the same room in a mirror.
View mirrored(const View& view);

}  // namespace roomlab::holistic
