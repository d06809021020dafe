#include "roomlab/corpus/sensor.hpp"

#include <algorithm>

namespace roomlab::corpus {

void Lens::describe(OptionList& list) {
  list.add("fx", pinhole.fx, "The focal length across, in pixels.").at_least(0);
  list.add("fy", pinhole.fy, "The focal length down, in pixels.").at_least(0);
  list.add("cx", pinhole.cx, "The column of the optical axis.").at_least(0);
  list.add("cy", pinhole.cy, "The row of the optical axis.").at_least(0);
  list.add("distortion", distortion, "OpenCV's k1, k2, p1, p2 and k3. Those left out are 0.");
}

void DepthCamera::describe(OptionList& list) {
  lens.describe(list);
  list.add("rotation", rotation,
           "Turns the depth camera's coordinates into the colour camera's; row by row.");
  list.add("translation", translation,
           "Where the depth camera is in the colour camera's coordinates, in metres.")
      .within(-1, 1);
}

void Sensor::describe(OptionList& list) {
  list.group("camera", camera);
  list.add("camera.height", camera_height, "Metres above the floor, if fixed. Otherwise it is estimated.")
      .within(0, 10);
  list.add("camera.pitch", camera_pitch, "Degrees by which a camera of fixed height looks down.")
      .within(-90, 90);
  list.group("depth_camera", depth_camera);
  list.add("depth_scale", depth_scale,
           "The units of a depth picture that make a metre: 1000 for millimetres.")
      .at_least(1e-3);
  list.add("radial_depth", radial_depth, "Whether depth is the distance to the camera, not along its axis.");
  list.add("max_side", max_side, "Larger pictures are shrunk to this many pixels on their longer side.")
      .within(16, 16384);
}

void Sensor::check() const {
  for (const auto& [name, lens] : {std::pair{"camera", &camera}, {"depth_camera", &depth_camera.lens}}) {
    const Camera& pinhole = lens->pinhole;
    const bool is_given = pinhole != Camera{} || !lens->distortion.empty();
    if (is_given && !(pinhole.known() && pinhole.cx > 0 && pinhole.cy > 0)) {
      throw InputError("[{}] needs all of fx, fy, cx and cy", name);
    }
    if (lens->distortion.size() > 5)
      throw InputError("{}.distortion has at most k1, k2, p1, p2 and k3", name);
  }
  if (depth_camera.lens.pinhole.known() && !camera.pinhole.known()) {
    throw InputError("[depth_camera] needs [camera] too, to which depth is aligned");
  }
  if (depth_camera.rotation.size() != 9 || depth_camera.translation.size() != 3) {
    throw InputError("depth_camera.rotation has nine numbers, and depth_camera.translation three");
  }
  const cv::Matx33f rotation(depth_camera.rotation.data());
  if (cv::norm(rotation * rotation.t() - cv::Matx33f::eye()) > 0.01 || cv::determinant(rotation) < 0) {
    throw InputError("depth_camera.rotation is not a rotation matrix");
  }
  if (camera_pitch != 0 && !camera_height) throw InputError("camera.pitch needs camera.height");
}

float median_depth(const cv::Mat1f& depth) {
  std::vector<float> valid;
  for (int v = 0; v < depth.rows; v += 2) {
    for (int u = 0; u < depth.cols; u += 2) {
      if (depth(v, u) > 0) valid.push_back(depth(v, u));
    }
  }
  if (valid.empty()) return 0;
  const auto middle = valid.begin() + std::ssize(valid) / 2;
  std::ranges::nth_element(valid, middle);
  return *middle;
}

void check_depth_range(float median_metres, const Sensor& sensor, const std::filesystem::path& file) {
  constexpr float kNearest = 0.15F;
  constexpr float kFarthest = 40;
  if (median_metres == 0 || (median_metres >= kNearest && median_metres <= kFarthest)) return;
  throw InputError(
      "{}: depth_scale = {} puts the room {:.3g} m away; it is the number of units in a metre, so 1000 for "
      "millimetres",
      file.string(), sensor.depth_scale.value_or(1), median_metres);
}

}  // namespace roomlab::corpus
