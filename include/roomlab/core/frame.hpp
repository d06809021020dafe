#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "roomlab/core/camera.hpp"

namespace roomlab {

/// What a sensor gives at one moment. Any picture may be empty; the others are aligned and of one size.
struct Frame {
  cv::Mat3b colour{};     ///< Blue, green, red.
  cv::Mat1f depth{};      ///< Metres along the optical axis. 0 is missing; it is never NaN.
  cv::Mat1f amplitude{};  ///< The strength of a time-of-flight camera's return.
  Camera camera{};
  std::optional<Floor> floor{};  ///< Set where the corpus gives it; otherwise it is estimated from depth.

  cv::Size size() const { return colour.empty() ? depth.size() : colour.size(); }
};

}  // namespace roomlab
