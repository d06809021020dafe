#include "roomlab/holistic/vocabulary.hpp"

#include <algorithm>
#include <numeric>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::holistic {
namespace {

/// Up to `count` of the numbers below `total`, in random order.
std::vector<int> draw_distinct(std::size_t total, std::size_t count, Seed seed) {
  std::vector<int> drawn(total);
  std::iota(drawn.begin(), drawn.end(), 0);
  Random(seed).shuffle(drawn);
  drawn.resize(std::min(count, total));
  return drawn;
}

void append_rows(learn::Matrix& matrix, const learn::Matrix& more) {
  matrix.rows += more.rows;
  matrix.columns = more.columns;
  matrix.values.insert(matrix.values.end(), more.values.begin(), more.values.end());
}

/// Half of the frames are seen in a mirror.
LocalDescriptors sample_descriptors(const Dataset& train, const VocabularyOptions& options, Seed seed) {
  constexpr std::size_t kMostFrames = 200;
  const std::size_t wanted = std::clamp(100 * options.words, 30'000, 100'000);
  const std::vector<int> frames = draw_distinct(train.size(), kMostFrames, seed.derive("frames"));
  const std::vector<LocalDescriptors> samples = parallel_map(frames.size(), [&](std::size_t i) {
    const Frame frame = train.load(frames[i]);
    const bool is_blind = !senses_of(frame).covers(options.local.senses());
    const View view = make_view(frame, options.local.senses());
    const LocalDescriptors all = local_descriptors(i % 2 == 0 ? view : mirrored(view), options.local);
    const std::vector<int> rows =
        draw_distinct(all.centres.size(), is_blind ? 0 : wanted / frames.size(), seed.derive("windows", i));
    return LocalDescriptors{select_rows(all.patterns, rows), select_rows(all.places, rows)};
  });
  LocalDescriptors joined;
  for (const LocalDescriptors& sample : samples) {
    append_rows(joined.patterns, sample.patterns);
    append_rows(joined.places, sample.places);
  }
  return joined;
}

}  // namespace

void VocabularyOptions::describe(OptionList& list) {
  local.describe(list);
  list.add("dimensions", dimensions, "Principal components kept of a local descriptor.").within(1, 256);
  list.add("whitening", whitening, "From 0, which keeps their variances, to 1, which makes them equal.")
      .within(0, 1);
  list.add("words", words, "The size of the vocabulary.").within(1, 4096);
}

learn::Matrix Vocabulary::embed(const LocalDescriptors& descriptors) const {
  return learn::side_by_side(std::array{projection.apply(descriptors.patterns), descriptors.places});
}

Vocabulary learn_vocabulary(const Dataset& train, const VocabularyOptions& options, Seed seed) {
  validate(options);
  const LocalDescriptors sample = sample_descriptors(train, options, seed);
  if (sample.patterns.rows == 0) {
    const Senses senses = options.local.senses();
    throw InputError("these cues need training frames with {}, and there are none",
                     senses.colour && senses.depth ? "colour and depth"
                     : senses.depth                ? "depth"
                                                   : "colour");
  }
  Vocabulary vocabulary{options.local,
                        principal_components(sample.patterns, options.dimensions, options.whitening)};
  vocabulary.words = k_means(vocabulary.embed(sample), options.words, seed.derive("words"));
  return vocabulary;
}

}  // namespace roomlab::holistic
