// Support vector machines with the squared hinge loss, by coordinate descent on the dual (Hsieh et al.,
// ICML 2008). Examples are compared once; every fold, class, gamma and cost reuses the comparisons.

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "learn/candidates.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"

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
double spread(const Matrix& gram) {
  double diagonal = 0;
  for (int i = 0; i < gram.rows; ++i) diagonal += gram(i, i);
  return diagonal / gram.rows - mean_entry(gram);
}

float inverse_or_zero(double value) { return value > 1e-9 ? static_cast<float>(1 / value) : 0; }

/// The sum of all blocks' kernels between all examples, plus 1, which stands in for a bias.
struct SummedKernel {
  std::vector<Svm::Term> terms{};
  Matrix gram{};
};

/// Distances are measured against their mean and kernels against their spread, so that the same
/// gammas and costs suit any features, and a block counts as much as its weight says.
SummedKernel sum_kernels(const std::vector<Matrix>& comparisons, const ClassifierOptions& options,
                         float gamma) {
  const int count = comparisons.front().rows;
  float total_weight = 0;
  for (std::size_t b = 0; b < comparisons.size(); ++b) total_weight += for_block(options.kernel_weights, b);
  SummedKernel sum{.gram = Matrix(count, count, 1)};
  for (std::size_t b = 0; b < comparisons.size(); ++b) {
    Svm::Term term{for_block(options.kernels, b), 1, gamma * inverse_or_zero(mean_entry(comparisons[b]))};
    Matrix own(count, count);
    add_kernel(term, comparisons[b], own);
    term.weight = for_block(options.kernel_weights, b) / total_weight * inverse_or_zero(spread(own));
    for (std::size_t i = 0; i < own.values.size(); ++i) sum.gram.values[i] += term.weight * own.values[i];
    sum.terms.push_back(std::move(term));
  }
  return sum;
}

Matrix submatrix(const Matrix& gram, std::span<const int> rows, std::span<const int> columns) {
  Matrix result(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
  for (int i = 0; i < result.rows; ++i) {
    for (int j = 0; j < result.columns; ++j) result(i, j) = gram(rows[i], columns[j]);
  }
  return result;
}

/// For each cost, the signed dual coefficients: examples by classes. A solution starts the next.
std::vector<Matrix> solve_duals(const Matrix& gram, std::span<const int> labels, int classes,
                                std::span<const float> costs, Seed seed) {
  constexpr int kMostEpochs = 200;
  constexpr float kTolerance = 0.02F;  // In units of the margin.
  const int count = gram.rows;
  const std::vector<float> importance = balanced_importance(labels);
  std::vector<Matrix> solutions(costs.size(), Matrix(count, classes));
  parallel_for(classes, [&](std::size_t c) {
    Random random(seed.derive("order", c));
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::vector<float> alpha(count);
    std::vector<float> outputs(count);
    const auto sign = [&](int i) { return labels[i] == static_cast<int>(c) ? 1.F : -1.F; };
    for (std::size_t k = 0; k < costs.size(); ++k) {
      bool moved = true;
      for (int epoch = 0; epoch < kMostEpochs && moved; ++epoch) {
        moved = false;
        random.shuffle(order);
        for (const int i : order) {
          const float softness = 0.5F / (costs[k] * importance[i]);
          const float gradient = sign(i) * outputs[i] - 1 + softness * alpha[i];
          if ((alpha[i] > 0 ? std::abs(gradient) : -gradient) < kTolerance) continue;
          const float change = std::max(-gradient / (gram(i, i) + softness), -alpha[i]);
          alpha[i] += change;
          const float step = sign(i) * change;
          const float* kernel = gram.row(i).data();
          for (int j = 0; j < count; ++j) outputs[j] += step * kernel[j];
          moved = true;
        }
      }
      for (int i = 0; i < count; ++i) solutions[k](i, c) = sign(i) * alpha[i];
    }
  });
  return solutions;
}

Svm assemble_svm(const Problem& problem, std::vector<Svm::Term> terms, const Matrix& coefficients) {
  std::vector<int> support = problem.all_rows();
  std::erase_if(support,
                [&](int i) { return std::ranges::count(coefficients.row(i), 0.F) == problem.classes; });
  Svm svm{std::move(terms), select_rows(coefficients, support)};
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
  std::vector<Matrix> comparisons;
  for (const Matrix& block : problem.blocks) {
    const Kernel kernel = for_block(options.kernels, comparisons.size());
    comparisons.push_back(compare(block, transposed(block), comparison_of(kernel)));
  }
  const bool has_gamma = std::ranges::any_of(options.kernels, is_exponential);
  std::vector<float> costs = options.costs;
  std::ranges::sort(costs);

  std::vector<Candidate> candidates;
  for (const float gamma : std::span(options.gammas).first(has_gamma ? options.gammas.size() : 1)) {
    const auto kernel = std::make_shared<const SummedKernel>(sum_kernels(comparisons, options, gamma));
    std::vector<Matrix> held_out(costs.size(), Matrix(kernel->gram.rows, problem.classes));
    for (const auto& [training, unseen] : problem.folds) {
      const std::vector<Matrix> solutions =
          solve_duals(submatrix(kernel->gram, training, training), problem.labels_of(training),
                      problem.classes, costs, seed);
      const Matrix between = submatrix(kernel->gram, unseen, training);
      for (std::size_t k = 0; k < costs.size(); ++k)
        scatter_rows(multiply(between, solutions[k]), unseen, held_out[k]);
    }
    for (std::size_t k = 0; k < costs.size(); ++k) {
      const auto fit = [&problem, kernel, seed, path = std::vector(costs.data(), costs.data() + k + 1)] {
        return assemble_svm(problem, kernel->terms,
                            solve_duals(kernel->gram, problem.labels, problem.classes, path, seed).back());
      };
      const std::string width = has_gamma ? fmt::format("gamma {}, ", gamma) : "";
      candidates.push_back({fmt::format("{}cost {}", width, costs[k]), std::move(held_out[k]), fit});
    }
  }
  return candidates;
}

}  // namespace roomlab::learn
