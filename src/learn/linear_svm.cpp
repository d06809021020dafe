// The linear SVM for many examples. It solves the problem of svm.cpp on the features themselves.

#include <fmt/format.h>

#include "learn/candidates.hpp"
#include "learn/svm_solvers.hpp"
#include "learn/vector_pairs.hpp"

namespace roomlab::learn {
namespace {

/// What gives centred features a total variance of 1.
float kernel_factor(const Matrix& features) {
  double squares = 0;
  for (int i = 0; i < features.rows; ++i) squares += dot(features.row(i), features.row(i));
  return squares > 0 ? static_cast<float>(features.rows / squares) : 0;
}

std::vector<Svm> fit_linear_svms(const Problem& problem, std::span<const int> rows,
                                 std::span<const float> costs, Seed seed) {
  const Matrix& features = problem.blocks.front();
  const SvmTask task{rows, problem.labels_of(rows), problem.classes, costs, seed};
  std::vector<Svm> svms;
  for (auto& [weights, biases] : solve_linear_svm(features, kernel_factor(features), 1, task))
    svms.push_back({{{.vectors = std::move(weights)}}, Matrix(0, problem.classes), std::move(biases)});
  return svms;
}

}  // namespace

std::vector<Candidate> linear_svm_candidates(const Problem& problem, std::span<const float> costs,
                                             Seed seed) {
  std::vector<Candidate> candidates;
  std::vector<float> path;
  for (const float cost : costs) {
    path.push_back(cost);
    const auto fit = [&problem, seed, path] {
      return fit_linear_svms(problem, problem.all_rows(), path, seed).back();
    };
    candidates.push_back(
        {fmt::format("cost {}", cost), Matrix(problem.blocks[0].rows, problem.classes), fit});
  }
  for (const auto& [training, unseen] : problem.folds) {
    const std::vector<Svm> svms = fit_linear_svms(problem, training, costs, seed);
    const Matrix inputs = select_rows(problem.blocks.front(), unseen);
    for (std::size_t k = 0; k < costs.size(); ++k)
      scatter_rows(svms[k].scores({&inputs, 1}), unseen, candidates[k].held_out);
  }
  return candidates;
}

}  // namespace roomlab::learn
