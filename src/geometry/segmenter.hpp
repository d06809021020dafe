#pragma once

// The steps of extract_planes.

#include <cstdint>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "geometry/plane_fit.hpp"
#include "roomlab/geometry/planes.hpp"

namespace roomlab::geometry {

/// Patches on a lattice of pixels or of cells.
struct Patchwork {
  cv::Mat1i labels;  ///< Indices into `moments`, or -1.
  std::vector<Moments> moments;
  int cell = 1;  ///< Pixels from one point of the lattice to the next.
};

// One particle a pixel, as in the paper.

/// The bits that say of a pixel whether it is valid and locally planar, and with which of its earlier
/// neighbours it is conormal and coplanar.
enum Link : std::uint8_t { kPlanar = 1, kLeft = 2, kUp = 4, kUpLeft = 8, kUpRight = 16 };

/// Fits a particle to each 3x3 neighbourhood, and tests planarity and Eq. 9 and 10. The result is rimmed.
cv::Mat1b link_particles(const cv::Mat1f& depth, const Camera& camera, const PlaneOptions& options);

struct Run {
  int row = 0;
  int begin = 0;
  int end = 0;
};
using Region = std::vector<Run>;

/// The linked regions of at least this many pixels.
std::vector<Region> grow_regions(const cv::Mat1b& links, int min_pixels);

/// Takes planes out of each region, the best supported first.
Patchwork refine_with_ransac(const std::vector<Region>& regions, const cv::Mat1f& depth, const Camera& camera,
                             const PlaneOptions& options, Seed seed);

// One particle a cell.

struct CellParticle {
  Moments moments;
  float x = 0, y = 0, w = 0;  ///< The means of its pixels. Too few of them leave w at 0.
  float slope_x = 0, slope_y = 0;
  float deviation = 0;  ///< The root mean square error of its own plane.
  float noise = 0;      ///< The deviation that is typical at its depth.
};

struct Cells {
  int side = 0;
  cv::Size size;
  std::vector<CellParticle> particles;  ///< Row by row.
  cv::Mat1f inverse_depth;              ///< Of each pixel; rimmed.
};

Cells fit_cells(const cv::Mat1f& depth, const Camera& camera, int side);

/// Grows regions from flat blocks of cells. Cells must be conormal and coplanar with the region's plane.
Patchwork grow_cell_regions(const Cells& cells, const Camera& camera, const PlaneOptions& options);

/// Gives each pixel to the nearest plane among those of its cell and the cells around. The patches keep
/// their numbers, even if one is left with no pixel.
Patchwork refine_borders(const Patchwork& patchwork, const Cells& cells, const Camera& camera,
                         const PlaneOptions& options);

// Both.

/// The pairs of patches that come within `distance` metres of each other, sorted, the lower index first.
std::vector<std::pair<int, int>> close_patches(const Patchwork& patchwork, const Camera& camera,
                                               float distance);

/// Joins close patches of one plane, and drops small ones.
void merge_close_patches(Patchwork& patchwork, const cv::Mat1f& depth, const Camera& camera,
                         const PlaneOptions& options);

/// Drops the patches of fewer pixels than this, and renumbers the others.
void drop_small_patches(Patchwork& patchwork, int min_pixels);

inline constexpr int kFewestPixels = 9;

/// The fewest pixels that a patch may have.
inline int min_patch_pixels(cv::Size picture, const PlaneOptions& options) {
  return std::max(kFewestPixels, static_cast<int>(options.min_share * picture.area()));
}

}  // namespace roomlab::geometry
