#pragma once

// Planar patches in a depth picture, after Wachsmuth and Swadzba, section 4.1.

#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "roomlab/core/frame.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/geometry/clean.hpp"

namespace roomlab::geometry {

/// The paper puts an oriented particle at every pixel. Its 3x3 normals suit a Swissranger, but a
/// Kinect's depth comes in steps that are wider than that. The default has one particle for each
/// square cell, which is both steadier and faster, and returns to pixels only to draw the borders.
struct PlaneOptions {
  CleaningOptions cleaning{};
  int cell = 0;
  float max_angle = 20;
  float max_offset = 0.2F;
  int ransac_rounds = 30;
  float max_distance = 0.005F;
  float depth_noise = 0.0015F;
  float min_share = 0.002F;
  float close_distance = 0.3F;
  bool merge_occluded = true;

  static PlaneOptions paper();
  void describe(OptionList& list);
  void serialize(auto& archive) {
    archive(cleaning, cell, max_angle, max_offset, ransac_rounds, max_distance, depth_noise, min_share,
            close_distance, merge_occluded);
  }
};

struct Patch {
  cv::Vec3f normal;  ///< Of unit length, towards the camera.
  cv::Vec3f centre;  ///< A point of the plane, in the middle of the patch as the camera sees it.
  int pixels = 0;
};

struct Segmentation {
  cv::Mat1i labels;  ///< Each pixel's index into `patches`, or -1.
  std::vector<Patch> patches;
  std::vector<std::pair<int, int>> close;  ///< The paper's close patches, each pair once and in order.
};

/// A frame without depth has no patches. Only RANSAC, and so only a `cell` of 1, uses the seed.
Segmentation extract_planes(const Frame& frame, const PlaneOptions& options = {}, Seed seed = {});

}  // namespace roomlab::geometry
