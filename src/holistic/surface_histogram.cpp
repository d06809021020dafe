#include <algorithm>
#include <cmath>
#include <numbers>

#include "holistic/soft_bin.hpp"
#include "roomlab/holistic/descriptors.hpp"

namespace roomlab::holistic {

void SurfaceHistogram::describe(OptionList& list) {
  list.add("height_bins", height_bins, "Bins from the floor to 2.5 m.").within(1, 100);
  list.add("tilt_bins", tilt_bins, "Bins from facing up to facing down.").within(1, 36);
  list.add("range_bins", range_bins, "Bins of the log of depth, from 1 m to 6 m.").within(1, 20);
}

std::vector<float> SurfaceHistogram::operator()(const Frame& frame) const {
  const View view = make_view(frame, senses(), kViewFocalLength / 4);
  std::vector<float> histogram(static_cast<std::size_t>(height_bins) * tilt_bins * range_bins);
  const float each = 1 / static_cast<float>(std::max(cv::countNonZero(view.measured), 1));
  for (int y = 0; y < view.measured.rows; ++y) {
    for (int x = 0; x < view.measured.cols; ++x) {
      if (view.measured(y, x) == 0) continue;
      const SoftBin height(view.height(y, x), 0, 2.5F, height_bins);
      const SoftBin tilt(std::acos(std::clamp(view.facing_up(y, x), -1.F, 1.F)), 0, std::numbers::pi_v<float>,
                         tilt_bins);
      const SoftBin range(view.log_depth(y, x), 0, std::log(6.F), range_bins);
      for (int corner = 0; corner < 8; ++corner) {
        const int h = corner >> 2;
        const int t = corner >> 1 & 1;
        const int r = corner & 1;
        histogram[(height.bins[h] * tilt_bins + tilt.bins[t]) * range_bins + range.bins[r]] +=
            each * height.shares[h] * tilt.shares[t] * range.shares[r];
      }
    }
  }
  return histogram;
}

}  // namespace roomlab::holistic
