#pragma once

// The 3D properties of windows, their Gaussians, and the focus of attention (sections 3.2 and 4.1.2).

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "detect/view.hpp"
#include "detect/windows.hpp"
#include "roomlab/detect/model.hpp"

namespace roomlab::detect {

/// Width, height, height above the floor and depth dispersion, as in Gaussians.
using Measures = std::array<float, 4>;

/// The same for each window of a grid, by its number.
using GridMeasures = std::array<std::vector<float>, 4>;

/// Measures windows in constant time each. A window stands at the mean depth of its central quarter.
class Rangefinder {
 public:
  Rangefinder(const View& view, bool logarithms);

  GridMeasures measure(const Grid& grid) const;
  Measures measure(const Box& box) const;

 private:
  bool logarithms_;
  Camera camera_;
  Floor floor_;
  cv::Mat1d sums_;
  cv::Mat1d squares_;
};

/// Empty if there are too few examples.
std::optional<Gaussians> fit_gaussians(std::span<const Measures> examples, bool logarithms);

/// How the Gaussians bear on a scan.
struct Attention {
  float radius = 0;  ///< Windows further than this from the means are rejected. 0 rejects none.
  float gain = 0;    ///< From a log density to a head start in the cascade.
};

/// Sets each window's sum to kRejected, or to its log p(d | c) (Eq. 13) times the gain. The density is
/// taken relative to its mean over true objects, so scores with and without depth are on one scale.
void attend(const GridMeasures& measures, const Gaussians& gaussians, std::span<const Cue> cues,
            Attention attention, std::span<learn::Sum> sums);

}  // namespace roomlab::detect
