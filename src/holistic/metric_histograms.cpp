// Histograms of patches in metres and against gravity. A frame has only some dozens of patches, so
// each is shared among neighbouring bins. It counts by the cube root of its area: a wall then matters more
// than a shelf, but does not drown it.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "holistic/patch_histograms.hpp"
#include "holistic/soft_bin.hpp"

namespace roomlab::holistic {
namespace {

/// Evenly spaced bin centres. Values beyond the ends count as the ends.
struct BinAxis {
  float first = 0;
  float last = 0;
  int bins = 0;
};

template <std::size_t kAxes>
class JointHistogram {
 public:
  explicit JointHistogram(const std::array<BinAxis, kAxes>& axes) : axes_(axes) {
    std::size_t size = 1;
    for (const BinAxis& axis : axes) size *= axis.bins;
    weights_.resize(size);
  }

  void add(const std::array<float, kAxes>& values, float weight) { spread(values, weight, 0, 0); }
  std::vector<float> weights() && { return std::move(weights_); }

 private:
  void spread(const std::array<float, kAxes>& values, float weight, std::size_t axis, int bin) {
    if (axis == kAxes) {
      weights_[bin] += weight;
      return;
    }
    const auto& [first, last, bins] = axes_[axis];
    const SoftBin near(values[axis], first, last, bins);
    for (const int k : {0, 1}) spread(values, weight * near.shares[k], axis + 1, bin * bins + near.bins[k]);
  }

  std::array<BinAxis, kAxes> axes_;
  std::vector<float> weights_;
};

/// Sizes are binned by their logarithm.
float octaves(float metres) { return std::log2(std::max(metres, 0.01F)); }
float size_of(const Surface& surface) { return octaves(std::sqrt(surface.area)); }
float weight_of(const Surface& surface) { return std::cbrt(surface.area); }

/// 1 for a surface of this tilt, falling to 0 at 30 degrees from it.
float tilted_like(const Surface& surface, float tilt) {
  return std::max(0.F, 1 - std::abs(surface.tilt - tilt) / 30);
}

}  // namespace

std::vector<float> level_histogram(const Layout& layout) {
  JointHistogram<2> histogram({{{0, 1.5F, 16}, {-3, 1, 5}}});
  for (const Surface& surface : layout.surfaces) {
    histogram.add({surface.height, size_of(surface)}, weight_of(surface) * tilted_like(surface, 0));
  }
  return std::move(histogram).weights();
}

std::vector<float> upright_histogram(const Layout& layout) {
  JointHistogram<3> histogram({{{0.3F, 2.4F, 8}, {0, 1.5F, 6}, {-2.5F, 1.5F, 4}}});
  for (const Surface& surface : layout.surfaces) {
    histogram.add({surface.top, surface.bottom, octaves(surface.span)},
                  weight_of(surface) * tilted_like(surface, 90));
  }
  return std::move(histogram).weights();
}

std::vector<float> tilt_histogram(const Layout& layout) {
  JointHistogram<3> histogram({{{0, 126, 8}, {0, 1.8F, 10}, {-3, 0, 3}}});
  for (const Surface& surface : layout.surfaces) {
    histogram.add({surface.tilt, surface.height, size_of(surface)}, weight_of(surface));
  }
  return std::move(histogram).weights();
}

std::vector<float> shape_histogram(const Layout& layout) {
  JointHistogram<4> histogram({{{0, 90, 3}, {-2.5F, 1.5F, 5}, {0, 3, 3}, {1, 4, 3}}});
  for (const Surface& surface : layout.surfaces) {
    histogram.add({surface.tilt, octaves(surface.length), octaves(surface.length) - octaves(surface.width),
                   surface.range},
                  weight_of(surface));
  }
  return std::move(histogram).weights();
}

// Each pair is seen from its more level surface: a counter has a front below it and a wall above.
std::vector<float> junction_histogram(const Layout& layout) {
  JointHistogram<4> histogram({{{0, 90, 3}, {0, 1.4F, 8}, {0, 90, 4}, {-0.4F, 0.4F, 3}}});
  for (const auto& [i, j] : layout.close) {
    const auto [level, other] =
        std::ranges::minmax({layout.surfaces[i], layout.surfaces[j]}, {}, &Surface::tilt);
    histogram.add({level.tilt, level.height, degrees_between(level, other), other.height - level.height},
                  std::min(weight_of(level), weight_of(other)));
  }
  return std::move(histogram).weights();
}

// The largest upright surface stands for the walls, so that the camera's heading does not matter.
std::vector<float> normal_histogram(const Layout& layout) {
  JointHistogram<3> histogram({{{0, 90, 4}, {0, 45, 4}, {0.2F, 1.8F, 5}}});
  const auto wall = std::ranges::max_element(
      layout.surfaces, {}, [](const Surface& surface) { return surface.area * tilted_like(surface, 90); });
  for (const Surface& surface : layout.surfaces) {
    const float askew = std::abs(std::remainder(degrees_between(surface, *wall), 90.F));
    histogram.add({surface.tilt, askew, surface.height}, weight_of(surface));
  }
  return std::move(histogram).weights();
}

}  // namespace roomlab::holistic
