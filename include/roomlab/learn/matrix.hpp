#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace roomlab::learn {

/// Numbers, row by row. A row is usually an example, and a column a feature.
struct Matrix {
  int rows = 0;
  int columns = 0;
  std::vector<float> values{};

  Matrix() = default;
  Matrix(int row_count, int column_count, float value = 0)
      : rows(row_count),
        columns(column_count),
        values(static_cast<std::size_t>(row_count) * column_count, value) {}
  /// A matrix of one row.
  explicit Matrix(std::span<const float> only_row)
      : rows(1), columns(static_cast<int>(only_row.size())), values(only_row.begin(), only_row.end()) {}

  std::span<float> row(std::size_t i) { return std::span(values).subspan(i * columns, columns); }
  std::span<const float> row(std::size_t i) const { return std::span(values).subspan(i * columns, columns); }
  float& operator()(std::size_t i, std::size_t j) { return values[i * columns + j]; }
  float operator()(std::size_t i, std::size_t j) const { return values[i * columns + j]; }

  bool operator==(const Matrix&) const = default;
  void serialize(auto& archive) { archive(rows, columns, values); }
};

Matrix transposed(const Matrix& matrix);
Matrix select_rows(const Matrix& matrix, std::span<const int> rows);
/// Matrices with the same number of rows, joined into one.
Matrix side_by_side(std::span<const Matrix> blocks);
std::vector<float> column_means(const Matrix& matrix);
/// Adds `offsets` to every row.
void add_to_rows(Matrix& matrix, std::span<const float> offsets);
/// Turns scores into probabilities in proportion to their exponentials. Returns the log of the divisor.
float softmax(std::span<float> scores);

/// What two numbers add to the comparison of two vectors.
enum class Comparison {
  product,             ///< a b
  squared_difference,  ///< (a - b)^2
  chi_squared,         ///< (a - b)^2 / (a + b), for numbers that are not negative
  minimum,             ///< min(a, b)
};

/// Compares every row of `left` with every column of `right`, in vector code and on all threads.
/// Terms are added in order, so an entry does not depend on the other rows and columns: one frame
/// gets the very answer that it gets in a batch.
Matrix compare(const Matrix& left, const Matrix& right, Comparison comparison);

inline Matrix multiply(const Matrix& left, const Matrix& right) {
  return compare(left, right, Comparison::product);
}

}  // namespace roomlab::learn
