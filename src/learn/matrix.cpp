#include "roomlab/learn/matrix.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::learn {

Matrix transposed(const Matrix& matrix) {
  constexpr int kBand = 16;  // Rows read together, so that whole cache lines are written.
  Matrix result(matrix.columns, matrix.rows);
  for (int first = 0; first < matrix.rows; first += kBand) {
    const int last = std::min(first + kBand, matrix.rows);
    for (int j = 0; j < matrix.columns; ++j) {
      for (int i = first; i < last; ++i) result(j, i) = matrix(i, j);
    }
  }
  return result;
}

Matrix select_rows(const Matrix& matrix, std::span<const int> rows) {
  Matrix result(static_cast<int>(rows.size()), matrix.columns);
  for (int i = 0; i < result.rows; ++i) std::ranges::copy(matrix.row(rows[i]), result.row(i).begin());
  return result;
}

Matrix side_by_side(std::span<const Matrix> blocks) {
  int columns = 0;
  for (const Matrix& block : blocks) columns += block.columns;
  Matrix result(blocks.front().rows, columns);
  for (int i = 0; i < result.rows; ++i) {
    auto next = result.row(i).begin();
    for (const Matrix& block : blocks) next = std::ranges::copy(block.row(i), next).out;
  }
  return result;
}

std::vector<float> column_means(const Matrix& matrix) {
  std::vector<double> sums(matrix.columns);
  for (int i = 0; i < matrix.rows; ++i) {
    for (int j = 0; j < matrix.columns; ++j) sums[j] += matrix(i, j);
  }
  for (double& sum : sums) sum /= std::max(matrix.rows, 1);
  return {sums.begin(), sums.end()};
}

void add_to_rows(Matrix& matrix, std::span<const float> offsets) {
  for (int i = 0; i < matrix.rows; ++i) {
    std::ranges::transform(matrix.row(i), offsets, matrix.row(i).begin(), std::plus{});
  }
}

float softmax(std::span<float> scores) {
  const float highest = std::ranges::max(scores);
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - highest);
  for (float& score : scores) score /= total;
  return highest + std::log(total);
}

}  // namespace roomlab::learn
