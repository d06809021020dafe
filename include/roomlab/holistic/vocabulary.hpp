#pragma once

// Visual words: local descriptors, reduced by principal components and clustered by k-means.

#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/holistic/local.hpp"

namespace roomlab::holistic {

/// An affine map onto principal components.
struct Projection {
  learn::Matrix axes{};  ///< A column a component.
  std::vector<float> offsets{};

  learn::Matrix apply(const learn::Matrix& points) const;
  void serialize(auto& archive) { archive(axes, offsets); }
};

/// The leading components, each divided by its deviation to the power `whitening`, and together
/// scaled to a total variance of 1.
Projection principal_components(const learn::Matrix& points, int count, float whitening);

/// For each point, the nearest row of `centres`.
std::vector<int> nearest_centres(const learn::Matrix& points, const learn::Matrix& centres);

/// Each has a row for each cluster.
struct Clusters {
  learn::Matrix centres{};
  learn::Matrix variances{};
  std::vector<float> shares{};

  void serialize(auto& archive) { archive(centres, variances, shares); }
};

/// Lloyd's iterations from k-means++ seeds.
Clusters k_means(const learn::Matrix& points, int count, Seed seed);

struct VocabularyOptions {
  LocalOptions local{};
  int dimensions = 64;
  float whitening = 0.5F;
  int words = 128;

  void describe(OptionList& list);
};

struct Vocabulary {
  LocalOptions local{};
  Projection projection{};
  Clusters words{};

  /// Descriptors in the space of the words: their reduced patterns, then their places.
  learn::Matrix embed(const LocalDescriptors& descriptors) const;
  /// Throws InputError if its parts do not fit together.
  void check() const;
  void serialize(auto& archive) { archive(local, projection, words); }
};

/// Learns from a sample of the frames, and reads no label. Throws InputError if they lack a picture
/// that the cues read.
Vocabulary learn_vocabulary(const Dataset& train, const VocabularyOptions& options, Seed seed);

}  // namespace roomlab::holistic
