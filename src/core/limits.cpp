#include "roomlab/core/limits.hpp"

#include <algorithm>
#include <cmath>

#include "roomlab/core/error.hpp"

namespace roomlab {

void check_picture_size(std::int64_t width, std::int64_t height) {
  constexpr std::int64_t kLongestSide = 30'000;  // OpenCV warps with coordinates of 16 bits.
  constexpr std::int64_t kMostMegapixels = 250;
  if (std::max(width, height) <= kLongestSide && width * height <= kMostMegapixels * 1'000'000) return;
  throw InputError("the picture is {}x{}, beyond the limit of {} megapixels and {} pixels a side", width,
                   height, kMostMegapixels, kLongestSide);
}

void check_camera(const Camera& camera, cv::Size picture) {
  const auto suits = [](float focal_length, float axis, double side) {
    return focal_length >= side / 100 && focal_length <= 200 * side && std::abs(axis) <= 100 * side;
  };
  if (suits(camera.fx, camera.cx, picture.width) && suits(camera.fy, camera.cy, picture.height)) return;
  throw InputError("no camera of {}x{} has fx {}, fy {}, cx {} and cy {}; they are counted in pixels",
                   picture.width, picture.height, camera.fx, camera.fy, camera.cx, camera.cy);
}

}  // namespace roomlab
