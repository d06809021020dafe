#include "roomlab/learn/matrix.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "roomlab/core/seed.hpp"

namespace roomlab::learn {
namespace {

Matrix sparse_histograms(int rows, int columns, Random& random) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.values) value = random.chance(0.3) ? 0 : static_cast<float>(random.uniform());
  return matrix;
}

double plain_term(double a, double b, Comparison comparison) {
  if (comparison == Comparison::product) return a * b;
  if (comparison == Comparison::minimum) return std::min(a, b);
  if (comparison == Comparison::squared_difference) return (a - b) * (a - b);
  return a + b > 0 ? (a - b) * (a - b) / (a + b) : 0;
}

TEST_CASE("every comparison equals three plain loops, at any size") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(Seed{seed});
    const auto comparison = static_cast<Comparison>(random.integer(0, 3));
    const Matrix left = sparse_histograms(random.integer(0, 20), random.integer(0, 600), random);
    const Matrix right = sparse_histograms(left.columns, random.integer(0, 70), random);
    const Matrix result = compare(left, right, comparison);
    double worst = 0;
    for (int i = 0; i < left.rows; ++i) {
      for (int j = 0; j < right.columns; ++j) {
        double sum = 0;
        for (int k = 0; k < left.columns; ++k) sum += plain_term(left(i, k), right(k, j), comparison);
        worst = std::max(worst, std::abs(result(i, j) - sum) / (1 + sum));
      }
    }
    RC_ASSERT(worst < 1e-5);
  }));
}

TEST_CASE("a row is compared alone exactly as in a batch") {
  Random random(Seed{1});
  const Matrix left = sparse_histograms(500, 300, random);
  const Matrix right = sparse_histograms(300, 45, random);
  const Matrix batch = multiply(left, right);
  for (const int i : {0, 7, 241, 499}) CHECK(multiply(Matrix(left.row(i)), right) == Matrix(batch.row(i)));
}

}  // namespace
}  // namespace roomlab::learn
