#pragma once

// Dense local descriptors. Each cue is summed once over a grid of cells; a descriptor is then only a
// copy of 4 x 4 neighbouring cells, whatever their overlap.

#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/holistic/view.hpp"
#include "roomlab/learn/matrix.hpp"

namespace roomlab::holistic {

enum class Cue {
  sift,     ///< Directions of lightness gradients, normalised over the window (RootSIFT).
  edges,    ///< The same with each gradient saturating, and not normalised, so that blank stays blank.
  colour,   ///< Mean lightness and chroma.
  hues,     ///< Directions of chroma gradients.
  steps,    ///< Directions of relative changes in depth: outlines and slopes.
  creases,  ///< Directions in which normals turn.
  tilt,     ///< How far surfaces face up.
};

/// What a descriptor is told of where it lies.
enum class Place {
  none,
  picture,  ///< Its row.
  room,     ///< Its height above the floor, its tilt and its size in metres.
};

struct LocalOptions {
  std::vector<Cue> cues{Cue::sift};
  Place place = Place::none;
  int cell = 4;
  int stride = 2;
  int scales = 2;

  Senses senses() const;
  void describe(OptionList& list);
  void serialize(auto& archive) { archive(cues, place, cell, stride, scales); }
};

/// Each member has a row for each window.
struct LocalDescriptors {
  learn::Matrix patterns{};
  learn::Matrix places{};              ///< Scaled to stand beside patterns of total variance 1.
  std::vector<cv::Point2f> centres{};  ///< In fractions of the view's size.
};

/// The windows of all scales. If depth is read, those that lie in a hole are left out.
LocalDescriptors local_descriptors(const View& view, const LocalOptions& options);

}  // namespace roomlab::holistic
