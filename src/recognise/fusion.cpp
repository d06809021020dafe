#include "roomlab/recognise/fusion.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::recognise {
namespace {

using learn::Matrix;

/// The floor keeps one part from vetoing a scene.
std::vector<Matrix> floored_logs(std::span<const Matrix> posteriors) {
  constexpr float kLeastChance = 1e-4F;
  std::vector<Matrix> logs(posteriors.begin(), posteriors.end());
  for (Matrix& part : logs) {
    for (float& value : part.values) value = std::log(value + kLeastChance);
  }
  return logs;
}

/// All scenes count alike when the weights are learned. One power of the result, which changes no
/// answer, is then fitted with all frames counting alike.
learn::Calibration fit_pool(std::span<const Matrix> posteriors, std::span<const int> labels) {
  const std::vector<Matrix> logs = floored_logs(posteriors);
  learn::Calibration pool = learn::fit_calibration(logs, labels, learn::balanced_importance(labels));
  const std::vector<Matrix> pooled = floored_logs(std::array{pool.probabilities(logs)});
  const float power =
      learn::fit_calibration(pooled, labels, std::vector<float>(labels.size(), 1), false).weights[0];
  for (float& weight : pool.weights) weight *= power;
  for (float& bias : pool.biases) bias *= power;
  return pool;
}

std::vector<Matrix> rows_of_each(std::span<const Matrix> parts, std::span<const int> rows) {
  std::vector<Matrix> selected;
  for (const Matrix& part : parts) selected.push_back(select_rows(part, rows));
  return selected;
}

}  // namespace

Matrix Fusion::operator()(std::span<const Matrix> posteriors) const {
  return pool.probabilities(floored_logs(posteriors));
}

Fusion fit_fusion(std::vector<std::string> parts, std::span<const Matrix> posteriors,
                  const learn::Labelling& labelling) {
  if (parts.empty() || parts.size() != posteriors.size()) {
    throw InputError("fusion needs a name for each of its parts, and has {} for {}", parts.size(),
                     posteriors.size());
  }
  if (labelling.labels.empty()) throw InputError("fusion needs training frames with a scene label");
  return {labelling.classes, std::move(parts), fit_pool(posteriors, labelling.labels)};
}

Matrix fuse_out_of_fold(std::span<const Matrix> posteriors, const learn::Labelling& labelling) {
  Matrix fused(posteriors.front().rows, posteriors.front().columns);
  for (const int fold : std::set(labelling.folds.begin(), labelling.folds.end())) {
    std::vector<int> others;
    std::vector<int> labels;
    for (int i = 0; i < fused.rows; ++i) {
      if (labelling.folds[i] == fold) continue;
      others.push_back(i);
      labels.push_back(labelling.labels[i]);
    }
    const Matrix all = Fusion{.pool = fit_pool(rows_of_each(posteriors, others), labels)}(posteriors);
    for (int i = 0; i < fused.rows; ++i) {
      if (labelling.folds[i] == fold) std::ranges::copy(all.row(i), fused.row(i).begin());
    }
  }
  return fused;
}

Matrix posteriors_in(const ScoreTable& scores, const std::vector<std::string>& items,
                     const std::vector<std::string>& scenes) {
  if (!std::ranges::all_of(scores.values, [](float value) { return value >= 0 && value <= 1.001F; })) {
    throw InputError("fusion takes probabilities, and a part has a score that is not between 0 and 1");
  }
  std::vector<int> columns;
  for (const std::string& scene : scenes) {
    const std::optional<int> column = find_label(scores.columns, scene);
    if (!column)
      throw InputError("a part has no scores for '{}'{}", scene, did_you_mean(scene, scores.columns));
    columns.push_back(*column);
  }
  return transposed(select_rows(transposed(learn::rows_of(scores, items)), columns));
}

}  // namespace roomlab::recognise
