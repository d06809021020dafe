#pragma once

#include "roomlab/core/box.hpp"
#include "roomlab/corpus/sensor.hpp"

namespace roomlab::corpus {

/// The picture that the lens's pinhole camera would have taken.
cv::Mat undistorted(const cv::Mat& picture, const Lens& lens, int interpolation);

/// The bounds, in that picture, of a box drawn on the original.
Box undistorted(const Box& box, const Lens& lens);

/// Moves the depth and amplitude of a frame from the depth camera's view into the colour camera's.
/// What the depth camera could not see is missing.
void align_with_colour(Frame& frame, const DepthCamera& depth_camera);

/// The lens through which an organised cloud's points fall on their own pixels, if there is one.
/// Points with a z of 0 are missing.
std::optional<Lens> fit_lens(const cv::Mat3f& points);

}  // namespace roomlab::corpus
