#pragma once

// From the files that a camera wrote to a Frame: upright, undistorted, aligned and in metres.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/core/error.hpp"
#include "roomlab/core/frame.hpp"
#include "roomlab/core/options.hpp"

namespace roomlab::corpus {

/// A camera with OpenCV's model of distortion.
struct Lens {
  Camera pinhole{};
  std::vector<float> distortion{};  ///< k1, k2, p1, p2, k3; those left out are 0.

  void describe(OptionList& list);
};

/// A depth camera that is not aligned with the colour camera.
struct DepthCamera {
  Lens lens{};
  std::vector<float> rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};  ///< colour_from_depth, row by row.
  std::vector<float> translation{0, 0, 0};

  void describe(OptionList& list);
};

struct Sensor {
  Lens camera{};
  DepthCamera depth_camera{};
  std::optional<float> depth_scale{};
  bool radial_depth = false;
  std::optional<float> camera_height{};
  float camera_pitch = 0;
  int max_side = 640;

  void describe(OptionList& list);
  /// Throws InputError if the options do not fit together.
  void check() const;
};

/// A fault in one frame's files. An import skips the frame, where other InputErrors stop it.
class BadFrame : public InputError {
 public:
  BadFrame(const std::filesystem::path& path, const std::string& cause)
      : InputError("{}: {}", path.string(), cause), file(path), reason(cause) {}

  std::filesystem::path file;
  std::string reason;
};

/// Reads a frame from a picture, a depth file (16-bit PNG, organised PCD or Swissranger text), or
/// both; the other path is empty. Pictures are turned as their EXIF data says. Throws InputError.
Frame load_frame(const std::filesystem::path& colour, const std::filesystem::path& depth,
                 const Sensor& sensor);

/// Throws InputError if no room could be this far away, which means that the scale is wrong.
void check_depth_range(float median_metres, const Sensor& sensor, const std::filesystem::path& file);

/// The median of the valid depths, or 0 if there is none.
float median_depth(const cv::Mat1f& depth);

/// These go by the extension.
bool is_picture(const std::filesystem::path& path);
bool is_point_cloud(const std::filesystem::path& path);

}  // namespace roomlab::corpus
