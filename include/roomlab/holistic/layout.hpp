#pragma once

// What is left of a frame once it is reduced to planar patches. Descriptors need nothing else, so
// many of them can share one segmentation.

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "roomlab/core/frame.hpp"
#include "roomlab/geometry/planes.hpp"

namespace roomlab::holistic {

/// A patch, measured in metres and against gravity.
struct Surface {
  std::array<float, 3> normal{};  ///< In the camera's coordinates.
  float share = 0;                ///< Of the picture's pixels.
  float tilt = 0;                 ///< Degrees from up to the normal: 0 for a table, 90 for a wall.
  float area = 0;
  float length = 0;  ///< The sides of a rectangle of the same spread, the longer first.
  float width = 0;
  float span = 0;    ///< The longer side of that rectangle as seen from above.
  float height = 0;  ///< Of the centre above the floor.
  float bottom = 0;
  float top = 0;
  float range = 0;  ///< From the camera to the centre.

  void serialize(auto& archive) {
    archive(normal, share, tilt, area, length, width, span, height, bottom, top, range);
  }
};

struct Layout {
  std::vector<Surface> surfaces{};
  std::vector<std::pair<int, int>> close{};

  void serialize(auto& archive) { archive(surfaces, close); }
};

/// The layouts of a corpus's frames.
struct Layouts {
  static constexpr auto kFileKind = "layouts";
  static constexpr int kFileVersion = 1;

  geometry::PlaneOptions segmenter{};
  std::vector<std::string> items{};
  std::vector<Layout> layouts{};

  /// Throws InputError if an index is out of range.
  void check() const;
  void serialize(auto& archive) { archive(segmenter, items, layouts); }
};

/// Measures the patches that extract_planes found in this frame.
Layout measure_layout(const Frame& frame, const geometry::Segmentation& segmentation);

}  // namespace roomlab::holistic
