#pragma once

#include <opencv2/core.hpp>

#include "roomlab/core/frame.hpp"
#include "roomlab/core/options.hpp"

namespace roomlab::geometry {

/// The preprocessing of Wachsmuth and Swadzba, section 4.1. Fitting planes to cells averages noise and
/// rejects stray points by itself, so by default only weak returns are removed.
struct CleaningOptions {
  bool median = false;
  float wide_median_from = 2;
  float min_amplitude = 0.05F;
  float edge_step = 0;

  static CleaningOptions paper() { return {.median = true, .edge_step = 0.05F}; }
  void describe(OptionList& list);
  void serialize(auto& archive) { archive(median, wide_median_from, min_amplitude, edge_step); }
};

/// The frame's depth, smoothed and without untrustworthy points. If there is nothing to do, it shares
/// the frame's memory.
cv::Mat1f clean_depth(const Frame& frame, const CleaningOptions& options);

}  // namespace roomlab::geometry
