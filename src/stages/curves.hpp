#pragma once

#include "roomlab/core/findings.hpp"
#include "roomlab/evaluate/precision.hpp"

namespace roomlab::stages {

/// The corners of the curve at which recall rises, which are all that a plot needs.
inline Series curve_series(const std::string& name, const evaluate::PrecisionRecall& curve) {
  Series series{.name = name};
  for (std::size_t i = 0; i < curve.recall.size(); ++i) {
    if (curve.recall[i] <= (series.x.empty() ? 0 : series.x.back())) continue;
    series.x.push_back(curve.recall[i]);
    series.y.push_back(curve.precision[i]);
  }
  return series;
}

}  // namespace roomlab::stages
