#include "learn/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "roomlab/core/parallel.hpp"

namespace roomlab::learn {

std::vector<int> Problem::labels_of(std::span<const int> rows) const {
  std::vector<int> selected(rows.size());
  std::ranges::transform(rows, selected.begin(), [&](int row) { return labels[row]; });
  return selected;
}

std::vector<int> Problem::all_rows() const {
  std::vector<int> rows(labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void scatter_rows(const Matrix& source, std::span<const int> rows, Matrix& target) {
  for (int i = 0; i < source.rows; ++i) std::ranges::copy(source.row(i), target.row(rows[i]).begin());
}

Candidate cross_validate(
    const Problem& problem, std::string settings,
    const std::function<Classifier::Model(const Matrix&, std::span<const int> labels)>& fit) {
  const Matrix features = side_by_side(problem.blocks);
  Matrix held_out(features.rows, problem.classes);
  parallel_for(problem.folds.size(), [&](std::size_t f) {
    const FoldSides& fold = problem.folds[f];
    const Matrix unseen = select_rows(features, fold.held_out);
    const Matrix scores =
        std::visit([&](const auto& model) { return model.scores({&unseen, 1}); },
                   fit(select_rows(features, fold.training), problem.labels_of(fold.training)));
    scatter_rows(scores, fold.held_out, held_out);
  });
  return {std::move(settings), std::move(held_out),
          [&problem, fit] { return fit(side_by_side(problem.blocks), problem.labels); }};
}

}  // namespace roomlab::learn
