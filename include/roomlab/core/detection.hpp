#pragma once

#include <string>
#include <vector>

#include "roomlab/core/box.hpp"

namespace roomlab {

/// A window that survived suppression.
struct Detection {
  int object = 0;
  Box box{};
  float probability = 0;  ///< The calibrated chance that it shows the object.

  bool operator==(const Detection&) const = default;
  void serialize(auto& archive) { archive(object, box, probability); }
};

/// Any detector's output on many frames. A training frame's detections come from a model that did
/// not see its fold.
struct DetectionSet {
  static constexpr auto kFileKind = "detections";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> objects{};
  std::vector<std::string> frames{};                 ///< Record ids.
  std::vector<std::vector<Detection>> detections{};  ///< One list a frame.

  void serialize(auto& archive) { archive(objects, frames, detections); }
};

}  // namespace roomlab
