// Support vector machines on a sum of kernels. Examples are compared once; every fold, class, gamma and
// cost reuses the comparisons. If there are many, only a sample of them, the landmarks, can be support
// vectors, so that time and memory grow with their number and not with its square.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "learn/candidates.hpp"
#include "learn/svm_solvers.hpp"

namespace roomlab::learn {
namespace {

bool is_exponential(Kernel kernel) { return kernel == Kernel::rbf || kernel == Kernel::chi_squared; }

Comparison comparison_of(Kernel kernel) {
  if (kernel == Kernel::rbf) return Comparison::squared_difference;
  if (kernel == Kernel::chi_squared) return Comparison::chi_squared;
  return kernel == Kernel::linear ? Comparison::product : Comparison::minimum;
}

void add_kernel(const Svm::Term& term, const Matrix& comparisons, Matrix& sum) {
  const bool exponential = is_exponential(term.kernel);
  for (std::size_t i = 0; i < sum.values.size(); ++i) {
    const float value = comparisons.values[i];
    sum.values[i] += term.weight * (exponential ? std::exp(-term.gamma * value) : value);
  }
}

double mean_entry(const Matrix& matrix) {
  return std::reduce(matrix.values.begin(), matrix.values.end(), 0.0) /
         static_cast<double>(matrix.values.size());
}

/// The variance of the examples in the kernel's feature space.
double spread(const Matrix& gram, std::span<const int> landmarks) {
  double diagonal = 0;
  for (int j = 0; j < gram.columns; ++j) diagonal += gram(landmarks[j], j);
  return diagonal / gram.columns - mean_entry(gram);
}

float inverse_or_zero(double value) { return value > 1e-9 ? static_cast<float>(1 / value) : 0; }

/// The sum of all blocks' kernels, plus 1, which stands in for a bias.
struct SummedKernel {
  std::vector<int> landmarks{};
  std::vector<Svm::Term> terms{};
  /// Examples by landmarks. Unless all are landmarks, it has been multiplied by `whitening`.
  Matrix table{};
  Matrix whitening{};

  bool is_exact() const { return table.rows == table.columns; }
};

std::vector<int> draw_landmarks(const Problem& problem, std::size_t most, Seed seed) {
  std::vector<int> rows = problem.all_rows();
  Random(seed).shuffle(rows);
  rows.resize(std::min(most, rows.size()));
  std::ranges::sort(rows);
  return rows;
}

/// Distances are measured against their mean and kernels against their spread, so that the same
/// gammas and costs suit any features, and a block counts as much as its weight says.
SummedKernel sum_kernels(const std::vector<Matrix>& comparisons, const std::vector<int>& landmarks,
                         const ClassifierOptions& options, float gamma) {
  float total_weight = 0;
  for (std::size_t b = 0; b < comparisons.size(); ++b) total_weight += for_block(options.kernel_weights, b);
  SummedKernel sum{.landmarks = landmarks, .table = Matrix(comparisons[0].rows, comparisons[0].columns, 1)};
  for (std::size_t b = 0; b < comparisons.size(); ++b) {
    Svm::Term term{for_block(options.kernels, b), 1, gamma * inverse_or_zero(mean_entry(comparisons[b]))};
    Matrix own(sum.table.rows, sum.table.columns);
    add_kernel(term, comparisons[b], own);
    term.weight =
        for_block(options.kernel_weights, b) / total_weight * inverse_or_zero(spread(own, landmarks));
    for (std::size_t i = 0; i < own.values.size(); ++i) sum.table.values[i] += term.weight * own.values[i];
    sum.terms.push_back(std::move(term));
  }
  if (!sum.is_exact()) {
    sum.whitening = landmark_whitening(select_rows(sum.table, landmarks));
    sum.table = multiply(sum.table, sum.whitening);
  }
  return sum;
}

/// For each cost, dual coefficients if the kernel is exact, and otherwise the weights of its table's columns.
std::vector<Matrix> solve(const SummedKernel& kernel, const Problem& problem, std::span<const int> rows,
                          std::span<const float> costs, Seed seed) {
  const SvmTask task{rows, problem.labels_of(rows), problem.classes, costs, seed};
  if (kernel.is_exact()) return solve_kernel_svm(kernel.table, task);
  std::vector<Matrix> weights;
  for (LinearMachines& machines : solve_linear_svm(kernel.table, 1, 0, task))
    weights.push_back(std::move(machines.weights));
  return weights;
}

/// For each cost, every example's scores from the machines that did not see its fold.
std::vector<Matrix> held_out_scores(const SummedKernel& kernel, const Problem& problem,
                                    std::span<const float> costs, Seed seed) {
  std::vector<Matrix> held_out(costs.size(), Matrix(kernel.table.rows, problem.classes));
  for (const auto& [training, unseen] : problem.folds) {
    const std::vector<Matrix> solutions = solve(kernel, problem, training, costs, seed);
    const Matrix inputs =
        kernel.is_exact() ? submatrix(kernel.table, unseen, training) : select_rows(kernel.table, unseen);
    for (std::size_t k = 0; k < costs.size(); ++k)
      scatter_rows(multiply(inputs, solutions[k]), unseen, held_out[k]);
  }
  return held_out;
}

/// Fits all examples, with the last of the costs.
Svm fit_svm(const SummedKernel& kernel, const Problem& problem, std::span<const float> costs, Seed seed) {
  Matrix coefficients = solve(kernel, problem, problem.all_rows(), costs, seed).back();
  if (!kernel.is_exact()) coefficients = multiply(kernel.whitening, coefficients);
  std::vector<int> used;
  std::vector<int> support;
  for (int j = 0; j < coefficients.rows; ++j) {
    if (std::ranges::count(coefficients.row(j), 0.F) == problem.classes) continue;
    used.push_back(j);
    support.push_back(kernel.landmarks[j]);
  }
  Svm svm{kernel.terms, select_rows(coefficients, used)};
  svm.biases = multiply(Matrix(1, svm.coefficients.rows, 1), svm.coefficients).values;
  for (std::size_t b = 0; b < svm.terms.size(); ++b) {
    Matrix& vectors = svm.terms[b].vectors;
    vectors = transposed(select_rows(problem.blocks[b], support));
    if (svm.terms[b].kernel == Kernel::linear) vectors = multiply(vectors, svm.coefficients);
  }
  return svm;
}

}  // namespace

Matrix Svm::scores(std::span<const Matrix> blocks) const {
  const int count = blocks.front().rows;
  Matrix result(count, coefficients.columns);
  Matrix kernel(count, coefficients.rows);
  for (std::size_t b = 0; b < terms.size(); ++b) {
    const Term& term = terms[b];
    add_kernel(term, compare(blocks[b], term.vectors, comparison_of(term.kernel)),
               term.kernel == Kernel::linear ? result : kernel);
  }
  add_kernel(Term{}, multiply(kernel, coefficients), result);
  add_to_rows(result, biases);
  return result;
}

std::vector<Candidate> svm_candidates(const Problem& problem, const ClassifierOptions& options, Seed seed) {
  std::vector<float> costs = options.costs;
  std::ranges::sort(costs);
  const bool is_large = std::ssize(problem.labels) > options.exact_examples;
  if (is_large && problem.blocks.size() == 1 && options.kernels[0] == Kernel::linear)
    return linear_svm_candidates(problem, costs, seed);

  const std::vector<int> landmarks =
      is_large ? draw_landmarks(problem, options.landmarks, seed.derive("landmarks")) : problem.all_rows();
  std::vector<Matrix> comparisons;
  for (const Matrix& block : problem.blocks) {
    const Kernel kernel = for_block(options.kernels, comparisons.size());
    const Matrix columns = transposed(select_rows(block, landmarks));
    comparisons.push_back(compare(block, columns, comparison_of(kernel)));
  }
  const bool has_gamma = std::ranges::any_of(options.kernels, is_exponential);

  std::vector<Candidate> candidates;
  for (const float gamma : std::span(options.gammas).first(has_gamma ? options.gammas.size() : 1)) {
    const auto kernel =
        std::make_shared<const SummedKernel>(sum_kernels(comparisons, landmarks, options, gamma));
    std::vector<Matrix> held_out = held_out_scores(*kernel, problem, costs, seed);
    for (std::size_t k = 0; k < costs.size(); ++k) {
      const auto fit = [&problem, kernel, seed, path = std::vector(costs.data(), costs.data() + k + 1)] {
        return fit_svm(*kernel, problem, path, seed);
      };
      const std::string width = has_gamma ? fmt::format("gamma {}, ", gamma) : "";
      candidates.push_back({fmt::format("{}cost {}", width, costs[k]), std::move(held_out[k]), fit});
    }
  }
  return candidates;
}

}  // namespace roomlab::learn
