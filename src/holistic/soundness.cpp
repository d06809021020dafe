// Whether a vocabulary that came from a file is safe to use.

#include "roomlab/learn/soundness.hpp"
#include "roomlab/holistic/descriptors.hpp"

namespace roomlab::holistic {

void Vocabulary::check() const {
  constexpr std::size_t kMostCues = 16;
  constexpr double kLargest = 1e6;  // Distances to the words must not overflow.
  validate(local);
  expect_sound(local.cues.size() <= kMostCues, "cues");
  const cv::Mat1f blank(local.cell, local.cell, 0.F);
  const LocalDescriptors none =
      local_descriptors({blank, blank, blank, blank, blank, blank, blank, blank}, local);

  const int kept = projection.axes.columns;
  const int count = words.centres.rows;
  const int size = words.centres.columns;
  expect_sound(has_shape(projection.axes, none.patterns.columns, kept) &&
                   has_length(projection.offsets, kept) &&
                   all_within(projection.axes.values, -kLargest, kLargest) &&
                   all_within(projection.offsets, -kLargest, kLargest),
               "principal components");
  expect_sound(count > 0 && has_shape(words.centres, count, kept + none.places.columns) &&
                   all_within(words.centres.values, -kLargest, kLargest) &&
                   has_shape(words.variances, count, size) && has_length(words.shares, count),
               "visual words");
}

void SpatialPyramid::check() const {
  constexpr int kFinest = 8;
  vocabulary.check();
  expect_sound(finest_level >= 0 && finest_level <= kFinest, "pyramid's levels");
}

}  // namespace roomlab::holistic
