#pragma once

// One machine a class against the rest, with the squared hinge loss, by coordinate descent on the dual
// (Hsieh et al., ICML 2008). Both solvers give a solution for each cost. Costs should rise, as each
// solution starts the next.

#include <span>
#include <vector>

#include "roomlab/core/seed.hpp"
#include "roomlab/learn/matrix.hpp"

namespace roomlab::learn {

struct SvmTask {
  std::span<const int> rows;  ///< The examples to learn from.
  std::vector<int> labels;    ///< One for each of those.
  int classes = 0;
  std::span<const float> costs;
  Seed seed;
};

/// Signed dual coefficients, the task's examples by classes, given the kernel between all examples.
std::vector<Matrix> solve_kernel_svm(const Matrix& gram, const SvmTask& task);

/// The machines' outputs are features times `weights`, plus `biases`.
struct LinearMachines {
  Matrix weights;
  std::vector<float> biases;
};

/// For the kernel that is `factor` times the product of two rows of features, plus `offset`. It needs no
/// table of the kernel, so its time grows only with the number of examples.
std::vector<LinearMachines> solve_linear_svm(const Matrix& features, float factor, float offset,
                                             const SvmTask& task);

/// Given the kernel among some landmarks, the matrix that turns an example's kernels with them into
/// features whose products approximate the kernel (Nystroem's method; Williams and Seeger, NIPS 2000).
Matrix landmark_whitening(const Matrix& gram);

Matrix submatrix(const Matrix& matrix, std::span<const int> rows, std::span<const int> columns);

}  // namespace roomlab::learn
