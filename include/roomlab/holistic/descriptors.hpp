#pragma once

// Descriptors of a whole frame. Each is a small saveable value that says which `senses` it reads, and
// maps any frame to a vector of `size` numbers. `check` throws InputError if it is malformed.

#include <functional>
#include <string_view>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/holistic/vocabulary.hpp"

namespace roomlab::holistic {

/// Joint histograms of the height, tilt and range of all that is seen. It learns nothing, and is the
/// cheapest useful guess at a room.
struct SurfaceHistogram {
  static constexpr auto kFileKind = "surface-histogram";
  static constexpr int kFileVersion = 1;

  int height_bins = 16;
  int tilt_bins = 5;
  int range_bins = 4;

  static Senses senses() { return {.depth = true}; }
  /// Adds up to 1, or to 0 if no depth is measured.
  std::vector<float> operator()(const Frame& frame) const;
  void describe(OptionList& list);
  std::size_t size() const { return static_cast<std::size_t>(height_bins) * tilt_bins * range_bins; }
  void check() const { validate(*this); }
  void serialize(auto& archive) { archive(height_bins, tilt_bins, range_bins); }
};

/// How a frame's local descriptors deviate from their words, in mean and in variance (Perronnin,
/// Sanchez and Mensink, ECCV 2010, with each descriptor given to its nearest word). The frame's mirror
/// image is counted too, as it shows the same kind of room.
struct FisherVector {
  static constexpr auto kFileKind = "fisher-vector";
  static constexpr int kFileVersion = 1;

  Vocabulary vocabulary{};

  Senses senses() const { return vocabulary.local.senses(); }
  /// Of length 1, or 0 if the frame has no window.
  std::vector<float> operator()(const View& view) const;
  std::vector<float> operator()(const Frame& frame) const { return (*this)(make_view(frame, senses())); }
  std::size_t size() const { return 2 * vocabulary.words.centres.values.size(); }
  void check() const { vocabulary.check(); }
  void serialize(auto& archive) { archive(vocabulary); }
};

/// Histograms of words over grids of 1, 2 x 2, 4 x 4, ... cells, weighted so that their intersection is
/// the pyramid match kernel (Lazebnik, Schmid and Ponce, CVPR 2006). Level 0 alone is a bag of words.
struct SpatialPyramid {
  static constexpr auto kFileKind = "spatial-pyramid";
  static constexpr int kFileVersion = 1;

  Vocabulary vocabulary{};
  int finest_level = 2;

  Senses senses() const { return vocabulary.local.senses(); }
  std::vector<float> operator()(const View& view) const;
  std::vector<float> operator()(const Frame& frame) const { return (*this)(make_view(frame, senses())); }
  std::size_t size() const { return vocabulary.words.shares.size() * ((4U << (2 * finest_level)) - 1) / 3; }
  void check() const;
  void serialize(auto& archive) { archive(vocabulary, finest_level); }
};

/// The mean magnitude of Gabor filters of 4 scales and 8 orientations over a grid, after the contrast
/// has been evened out (Oliva and Torralba, IJCV 2001).
struct Gist {
  static constexpr auto kFileKind = "gist";
  static constexpr int kFileVersion = 1;

  int grid = 4;

  static Senses senses() { return {.colour = true}; }
  /// By scale from fine to coarse, then orientation, row and column.
  std::vector<float> operator()(const Frame& frame) const;
  void describe(OptionList& list);
  std::size_t size() const { return std::size_t{4} * 8 * grid * grid; }
  void check() const { validate(*this); }
  void serialize(auto& archive) { archive(grid); }
};

/// A row for each frame, with columns named "NAME.0", "NAME.1", ...
ScoreTable describe_frames(const Dataset& frames, std::string_view name,
                           const std::function<std::vector<float>(const Frame&)>& descriptor,
                           const Progress& progress = {});

}  // namespace roomlab::holistic
