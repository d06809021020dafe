#include <algorithm>
#include <cmath>
#include <numeric>

#include "roomlab/learn/models.hpp"

namespace roomlab::learn {
namespace {

Matrix signed_roots(Matrix block) {
  for (float& value : block.values) value = std::copysign(std::sqrt(std::abs(value)), value);
  return block;
}

}  // namespace

Matrix Scaler::apply(Matrix block) const {
  if (takes_roots) block = signed_roots(std::move(block));
  for (int i = 0; i < block.rows; ++i) {
    for (int j = 0; j < block.columns; ++j) block(i, j) = (block(i, j) - offsets[j]) * factors[j];
  }
  return block;
}

Scaler fit_scaler(const Matrix& block, Scaling scaling, bool centred) {
  if (scaling == Scaling::root) {
    Scaler scaler = fit_scaler(signed_roots(block), Scaling::plain, centred);
    scaler.takes_roots = true;
    return scaler;
  }
  const std::vector<float> means = column_means(block);
  std::vector<double> variances(block.columns);
  for (int i = 0; i < block.rows; ++i) {
    for (int j = 0; j < block.columns; ++j) {
      const double deviation = block(i, j) - means[j];
      variances[j] += deviation * deviation / block.rows;
    }
  }
  if (scaling == Scaling::plain) {
    std::ranges::fill(variances, std::reduce(variances.begin(), variances.end()) / block.columns);
  }

  // A feature that never varied, such as an always-empty bin, says nothing and is switched off.
  constexpr double kLeastVariance = 1e-30;
  Scaler scaler{.offsets = centred ? means : std::vector<float>(block.columns)};
  for (const double variance : variances) {
    scaler.factors.push_back(variance > kLeastVariance ? static_cast<float>(1 / std::sqrt(variance)) : 0);
  }
  return scaler;
}

}  // namespace roomlab::learn
