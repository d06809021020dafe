#pragma once

#include "roomlab/core/findings.hpp"
#include "roomlab/scene/inference.hpp"

namespace roomlab::stages {

/// One frame, recognised with every detector and adaptively. Times are in milliseconds.
struct TimedFrame {
  int truth = 0;
  bool seen = false;  ///< Whether any detector finds something.
  int full_answer = 0;
  int adaptive_answer = 0;
  double detectors = 0;
  double start = 0;  ///< The floor and the starting belief, which both arms need.
  double full = 0;
  double adaptive = 0;
  double planning = 0;          ///< The part of `adaptive` that is not spent in detectors.
  double longest_planning = 0;  ///< What planning takes if the search never stops early.
};

/// The metrics of `time_search`, and the table that stands beside Table 3 of Espinace et al.
void report_speedup(const std::vector<TimedFrame>& all, const scene::Inference& names, Findings& findings);

}  // namespace roomlab::stages
