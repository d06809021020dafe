#pragma once

// The reference that shapes are measured against: one rigid template a word.

#include <opencv2/core.hpp>
#include <vector>

#include "roomlab/core/options.hpp"

namespace roomlab::shapes {

struct HogOptions {
  int size = 128;
  int cell = 8;
  int bins = 9;

  void describe(OptionList& list);
};

/// Dalal and Triggs's descriptor of the whole picture, scaled to a square: unsigned gradients of the
/// steepest colour channel, shared between neighbouring bins and cells, in overlapping blocks of 2x2
/// cells under the L2-Hys norm.
std::vector<float> describe_hog(const cv::Mat3b& picture, const HogOptions& options);

}  // namespace roomlab::shapes
