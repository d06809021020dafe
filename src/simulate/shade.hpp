#pragma once

#include "simulate/raster.hpp"

namespace roomlab::simulate {

/// The light that reaches each pixel from the room's own lighting. 1 is white at a usual exposure.
cv::Mat3f shade(const World& world, const Viewpoint& view, const Raster& raster);

/// The share of an infrared lamp at the camera that each pixel's surface sends back, as if from 1 m.
cv::Mat1f infrared_reflectance(const Viewpoint& view, const Raster& raster);

}  // namespace roomlab::simulate
