#pragma once

// A frame as a poorer or different sensor would have given it, to measure what a recogniser loses.

#include "roomlab/core/frame.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::recognise {

struct Degradation {
  float missing_depth = 0;
  bool colour = true;
  float width = 1;
  float height = 1;
  float resolution = 1;

  void describe(OptionList& list);
};

Frame degraded(Frame frame, const Degradation& degradation, Seed seed);

}  // namespace roomlab::recognise
