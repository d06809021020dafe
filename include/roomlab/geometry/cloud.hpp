#pragma once

#include <opencv2/core.hpp>

#include "roomlab/core/camera.hpp"

namespace roomlab::geometry {

/// The point that each pixel sees, in the camera's coordinates; zero where depth is missing.
cv::Mat3f back_project(const cv::Mat1f& depth, const Camera& camera);

/// Unit normals that face the camera; zero where depth is missing or a pixel has no neighbour on
/// its own surface. Slopes are averaged over a Gaussian of `smoothing` degrees of view, so that the
/// result does not depend on the resolution. Holes and steps in depth add nothing to the average.
cv::Mat3f surface_normals(const cv::Mat1f& depth, const Camera& camera, float smoothing = 0.4F);

}  // namespace roomlab::geometry
