#pragma once

// The default detectors' channels: colour, gradients and 3D shape, each a byte for every 4x4 pixels.

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "roomlab/core/camera.hpp"

namespace roomlab::features {

/// The side of a cell in pixels. Pictures must be a whole number of cells wide and high.
inline constexpr int kCellSize = 4;

inline constexpr int kColourChannels = 16;
inline constexpr int kDepthChannels = 32;

/// The first depth channel is the logarithm of depth, and rises by this much when depth doubles.
inline constexpr float kLevelsPerOctave = 48;

/// What a channel describes. `placement` is for a window's own shape and place in the picture.
enum class Family { colour, gradient, depth, tilt, height, placement };

/// The colour channels are numbered first, and the depth channels after them.
Family family_of(int channel);

/// One element for each cell, of kColourChannels bytes.
cv::Mat colour_channels(const cv::Mat3b& picture);

/// One element for each cell, of kDepthChannels bytes. `depth` has no holes, and half the picture's
/// resolution, and `camera` is scaled to match.
cv::Mat depth_channels(const cv::Mat1f& depth, const Camera& camera, const Floor& floor);

/// Depth at another resolution, with its holes filled smoothly from their borders. Some must be known.
cv::Mat1f filled_depth(const cv::Mat1f& depth, cv::Size size);

/// Integral images of many channels, which give the mean of each over any rectangle. The channels of a
/// corner lie together, so a few vector instructions serve them all.
class ChannelIntegral {
 public:
  /// `depth` may be empty.
  ChannelIntegral(const cv::Mat& colour, const cv::Mat& depth);

  int channels() const { return channels_; }

  /// Cuts the picture along evenly spaced lines, from `corner` and `step` pixels apart, and writes the
  /// means of `count` pieces, row by row with each piece's channels together. Lines may pass through
  /// cells. A piece that is outside the picture repeats the picture's edge.
  void pool(cv::Point2f corner, cv::Size2f step, cv::Size count, std::uint8_t* means) const;

 private:
  int channels_;
  cv::Mat1f sums_;
};

}  // namespace roomlab::features
