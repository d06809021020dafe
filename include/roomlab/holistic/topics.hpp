#pragma once

// Probabilistic latent semantic analysis: each picture's words are a mixture of a few topics,
// p(word | picture) = sum over z of p(word | z) p(z | picture).

#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/learn/matrix.hpp"

namespace roomlab::holistic {

struct TopicOptions {
  int topics = 40;
  int iterations = 100;

  void describe(OptionList& list);
};

/// p(word | z), a row a topic, by expectation maximisation. `counts` has a row a picture and a column a
/// word. Throws InputError if one is negative.
learn::Matrix learn_topics(const learn::Matrix& counts, const TopicOptions& options, Seed seed);

/// p(z | picture), a row a picture, with the topics held fixed.
learn::Matrix fold_in(const learn::Matrix& counts, const learn::Matrix& topics, const TopicOptions& options);

}  // namespace roomlab::holistic
