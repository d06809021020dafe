#include "roomlab/geometry/planes.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/inverse_depth.hpp"
#include "geometry/segmenter.hpp"

namespace roomlab::geometry {
namespace {

Patchwork segment_pixels(const cv::Mat1f& depth, const Camera& camera, const PlaneOptions& options,
                         Seed seed) {
  const cv::Mat1b links = link_particles(depth, camera, options);
  const std::vector<Region> regions = grow_regions(links, min_patch_pixels(depth.size(), options));
  Patchwork patchwork = refine_with_ransac(regions, depth, camera, options, seed);
  merge_close_patches(patchwork, depth, camera, options);
  return patchwork;
}

Patchwork segment_cells(const cv::Mat1f& depth, const Camera& camera, const PlaneOptions& options) {
  const int automatic = std::max(4, static_cast<int>(std::lround(std::sqrt(depth.total() / 4800.))));
  const Cells cells = fit_cells(depth, camera, options.cell > 0 ? options.cell : automatic);
  Patchwork coarse = grow_cell_regions(cells, camera, options);
  merge_close_patches(coarse, depth, camera, options);
  Patchwork patchwork = refine_borders(coarse, cells, camera, options);
  drop_small_patches(patchwork, kFewestPixels);  // Neighbours may have taken them all.
  return patchwork;
}

}  // namespace

PlaneOptions PlaneOptions::paper() {
  return {.cleaning = CleaningOptions::paper(),
          .cell = 1,
          .max_angle = 10,
          .max_distance = 0.01F,
          .depth_noise = 0.003F,
          .min_share = 0.001F,
          .merge_occluded = false};
}

void PlaneOptions::describe(OptionList& list) {
  list.group("cleaning", cleaning);
  list.add("cell", cell,
           "Pixels from one particle to the next: 1 is the paper's method, and 0 chooses from the picture's "
           "size.")
      .within(0, 64);
  list.add("max_angle", max_angle, "Degrees by which the normals within a patch may differ (Eq. 9).")
      .within(0, 80);
  list.add("max_offset", max_offset,
           "With cell = 1, how far neighbours may lie off each other's planes, as a share of their depth "
           "(Eq. 10).")
      .within(0, 1);
  list.add("ransac_rounds", ransac_rounds, "With cell = 1, the hypotheses tried for each plane.")
      .within(1, 10000);
  list.add("max_distance", max_distance, "Metres by which a surface may stray from its plane.").within(0, 1);
  list.add("depth_noise", depth_noise,
           "The sensor's error at one metre, in metres. It grows with the square of depth.")
      .within(0, 1);
  list.add("min_share", min_share, "The smallest patch, as a share of the picture.").within(0.0001, 1);
  list.add("close_distance", close_distance, "Metres within which two patches are close.").at_least(0);
  list.add("merge_occluded", merge_occluded,
           "Also merge distant patches of one plane if nothing between them is seen behind it.");
}

Segmentation extract_planes(const Frame& frame, const PlaneOptions& options, Seed seed) {
  require_camera(frame.depth, frame.camera);
  if (frame.depth.empty()) return {};
  const cv::Mat1f depth = clean_depth(frame, options.cleaning);
  const Patchwork patchwork = options.cell == 1 ? segment_pixels(depth, frame.camera, options, seed)
                                                : segment_cells(depth, frame.camera, options);
  Segmentation result{patchwork.labels, {}, close_patches(patchwork, frame.camera, options.close_distance)};
  for (const Moments& moments : patchwork.moments) {
    result.patches.push_back({moments.fit().normal(), moments.centre(), static_cast<int>(moments.n)});
  }
  return result;
}

}  // namespace roomlab::geometry
