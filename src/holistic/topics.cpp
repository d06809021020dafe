#include "roomlab/holistic/topics.hpp"

#include <algorithm>
#include <numeric>

#include "roomlab/core/error.hpp"

namespace roomlab::holistic {
namespace {

using learn::Matrix;

/// The multiplicative update of both steps of EM: each row of `shares` is multiplied by its `support`,
/// and brought back to a distribution. No share reaches zero, from where it could not return.
void reweigh(Matrix& shares, const Matrix& support) {
  constexpr float kLeastShare = 1e-12F;
  for (std::size_t i = 0; i < shares.values.size(); ++i) {
    shares.values[i] = shares.values[i] * support.values[i] + kLeastShare;
  }
  for (int i = 0; i < shares.rows; ++i) {
    const std::span<float> row = shares.row(i);
    const float total = std::reduce(row.begin(), row.end());
    for (float& share : row) share /= total;
  }
}

/// n(picture, word) / p(word | picture).
Matrix surprise(const Matrix& counts, const Matrix& mixtures, const Matrix& topics) {
  Matrix ratios = multiply(mixtures, topics);
  std::ranges::transform(counts.values, ratios.values, ratios.values.begin(), std::divides{});
  return ratios;
}

Matrix even_mixtures(const Matrix& counts, int topics) {
  if (std::ranges::any_of(counts.values, [](float count) { return !(count >= 0); })) {
    throw InputError("topics are learned from counts of words, and these features hold a negative number");
  }
  return Matrix(counts.rows, topics, 1 / static_cast<float>(topics));
}

}  // namespace

void TopicOptions::describe(OptionList& list) {
  list.add("topics", topics, "The number of latent topics.").within(1, 1000);
  list.add("iterations", iterations, "Steps of expectation maximisation.").within(1, 10'000);
}

Matrix learn_topics(const Matrix& counts, const TopicOptions& options, Seed seed) {
  Matrix mixtures = even_mixtures(counts, options.topics);
  Matrix topics(options.topics, counts.columns, 1);
  Matrix noise = topics;
  Random random(seed);
  for (float& value : noise.values) value = static_cast<float>(random.uniform());
  reweigh(topics, noise);
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const Matrix ratios = surprise(counts, mixtures, topics);
    const Matrix word_support = multiply(transposed(mixtures), ratios);
    reweigh(mixtures, multiply(ratios, transposed(topics)));
    reweigh(topics, word_support);
  }
  return topics;
}

Matrix fold_in(const Matrix& counts, const Matrix& topics, const TopicOptions& options) {
  const Matrix by_word = transposed(topics);
  Matrix mixtures = even_mixtures(counts, topics.rows);
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    reweigh(mixtures, multiply(surprise(counts, mixtures, topics), by_word));
  }
  return mixtures;
}

}  // namespace roomlab::holistic
