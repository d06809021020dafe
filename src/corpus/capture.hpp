#pragma once

#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/sensor.hpp"

namespace roomlab::corpus {

/// A frame fresh from its files.
struct Capture {
  Frame frame{};
  cv::Size original_size{};
  Lens lens{};  ///< Through which the original was taken.
  // The files' own bytes, for as long as they still decode to the frame's pictures.
  std::string colour_file{};
  EncodedMeasure depth_file{};
};

Capture capture(const Entry& entry, const Sensor& sensor);

/// Keeps the files' own bytes where it can, so that most imports lose nothing.
EncodedFrame encode(Capture captured);

}  // namespace roomlab::corpus
