// Thresholds throw away how well a fragment fits, and the translation model counts a hundred look-alike
// fragments as a hundred witnesses. Regression on the graded responses of all tokens does neither.

#include <Eigen/Cholesky>
#include <cmath>
#include <numeric>

#include "shapes/training.hpp"

namespace roomlab::shapes {
namespace {

using learn::Matrix;

/// exp(-sharpness cost) for each token anywhere in the picture, then for each class near its home.
std::vector<float> responses_of(const WordWeights& weights, const PictureMatch& picture,
                                const Reading& reading) {
  const auto strength = [&](Cost cost) { return std::exp(-weights.sharpness * cost / kNoMatch); };
  std::vector<float> responses;
  responses.reserve(reading.best.size() + picture.classes.size());
  for (const Hit& hit : reading.best) {
    responses.push_back(strength(hit.cost) *
                        (responses.size() < picture.classes.size() ? 1 : weights.compounds));
  }
  for (const ClassMatch& found : picture.classes) responses.push_back(strength(found.at_home) * weights.home);
  return responses;
}

}  // namespace

WordWeights learn_weights(const Bitext& bitext, std::span<const Reading> readings,
                          const WeightOptions& options) {
  WordWeights weights{options.sharpness, options.home, options.compounds};
  const int count = static_cast<int>(bitext.size());
  Matrix rows;
  for (int i = 0; i < count; ++i) {
    const std::vector<float> responses = responses_of(weights, *bitext.examples()[i].picture, readings[i]);
    if (i == 0) rows = Matrix(count, static_cast<int>(responses.size()));
    std::ranges::copy(responses, rows.row(i).begin());
  }
  weights.responses = learn::transposed(rows);
  const Matrix distances = learn::compare(rows, weights.responses, learn::Comparison::squared_difference);
  const double mean = std::accumulate(distances.values.begin(), distances.values.end(), 0.0) / count / count;
  weights.gamma = mean > 0 ? static_cast<float>(options.gamma / mean) : 0;

  // Adding 1 to the kernel gives every word a bias.
  Eigen::MatrixXd kernel(count, count);
  Eigen::MatrixXd targets(count, bitext.words());
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) kernel(j, i) = 1 + std::exp(-weights.gamma * distances(i, j));
    kernel(i, i) += options.ridge;
    for (int word = 0; word < bitext.words(); ++word) targets(i, word) = bitext.has(i, word) ? 1 : 0;
  }
  const Eigen::MatrixXd solution = kernel.llt().solve(targets);
  weights.coefficients = Matrix(count, bitext.words());
  for (int i = 0; i < count; ++i) {
    for (int word = 0; word < bitext.words(); ++word)
      weights.coefficients(i, word) = static_cast<float>(solution(i, word));
  }
  return weights;
}

std::vector<float> weigh_words(const WordWeights& weights, const PictureMatch& picture,
                               const Reading& reading) {
  Matrix likeness = learn::compare(Matrix(responses_of(weights, picture, reading)), weights.responses,
                                   learn::Comparison::squared_difference);
  for (float& value : likeness.values) value = 1 + std::exp(-weights.gamma * value);
  return learn::multiply(likeness, weights.coefficients).values;
}

}  // namespace roomlab::shapes
