#include "learn/svm_solvers.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/vector_pairs.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/learn/calibration.hpp"

namespace roomlab::learn {
namespace {

constexpr int kMostEpochs = 200;

/// The dual variables of one class against the rest.
class Duals {
 public:
  Duals(const SvmTask& task, std::size_t positive)
      : labels_(task.labels),
        positive_(static_cast<int>(positive)),
        importance_(balanced_importance(task.labels)),
        alpha_(task.labels.size()) {}

  float coefficient(int i) const { return sign(i) * alpha_[i]; }

  /// Optimises one variable, given the machine's output for its example and the example's kernel with
  /// itself. Returns the change of its coefficient, which is 0 if it was within `tolerance` margins.
  float improve(int i, float output, float own_kernel, float cost, float tolerance) {
    const float softness = 0.5F / (cost * importance_[i]);
    const float gradient = sign(i) * output - 1 + softness * alpha_[i];
    if ((alpha_[i] > 0 ? std::abs(gradient) : -gradient) < tolerance) return 0;
    const float change = std::max(-gradient / (own_kernel + softness), -alpha_[i]);
    alpha_[i] += change;
    return sign(i) * change;
  }

 private:
  float sign(int i) const { return labels_[i] == positive_ ? 1.F : -1.F; }

  std::span<const int> labels_;
  int positive_;
  std::vector<float> importance_;
  std::vector<float> alpha_;
};

std::vector<int> places_in(const SvmTask& task) {
  std::vector<int> places(task.rows.size());
  std::iota(places.begin(), places.end(), 0);
  return places;
}

}  // namespace

std::vector<Matrix> solve_kernel_svm(const Matrix& gram, const SvmTask& task) {
  constexpr float kTolerance = 0.02F;
  const Matrix own = submatrix(gram, task.rows, task.rows);
  const int count = own.rows;
  std::vector<Matrix> solutions(task.costs.size(), Matrix(count, task.classes));
  parallel_for(task.classes, [&](std::size_t c) {
    Random random(task.seed.derive("order", c));
    std::vector<int> order = places_in(task);
    Duals duals(task, c);
    std::vector<float> outputs(count);
    for (std::size_t k = 0; k < task.costs.size(); ++k) {
      bool moved = true;
      for (int epoch = 0; epoch < kMostEpochs && moved; ++epoch) {
        moved = false;
        random.shuffle(order);
        for (const int i : order) {
          const float step = duals.improve(i, outputs[i], own(i, i), task.costs[k], kTolerance);
          if (step == 0) continue;
          add_multiple(step, own.row(i), outputs);
          moved = true;
        }
      }
      for (int i = 0; i < count; ++i) solutions[k](i, c) = duals.coefficient(i);
    }
  });
  return solutions;
}

// Here even looking at an example takes a product, so those beyond the margin are passed over until the
// others have settled.
std::vector<LinearMachines> solve_linear_svm(const Matrix& features, float factor, float offset,
                                             const SvmTask& task) {
  constexpr float kTolerance = 0.1F;
  const auto example = [&](int i) { return features.row(task.rows[i]); };
  std::vector<float> own_kernels(task.rows.size());
  for (const int i : places_in(task)) own_kernels[i] = factor * dot(example(i), example(i)) + offset;

  std::vector<LinearMachines> solutions(
      task.costs.size(), {Matrix(features.columns, task.classes), std::vector<float>(task.classes)});
  parallel_for(task.classes, [&](std::size_t c) {
    Random random(task.seed.derive("order", c));
    Duals duals(task, c);
    std::vector<float> weights(features.columns);
    float bias = 0;
    for (std::size_t k = 0; k < task.costs.size(); ++k) {
      std::vector<int> active = places_in(task);
      for (int epoch = 0; epoch < kMostEpochs; ++epoch) {
        bool moved = false;
        random.shuffle(active);
        for (const int i : active) {
          const float step =
              duals.improve(i, dot(weights, example(i)) + bias, own_kernels[i], task.costs[k], kTolerance);
          if (step == 0) continue;
          add_multiple(step * factor, example(i), weights);
          bias += step * offset;
          moved = true;
        }
        if (moved) {
          std::erase_if(active, [&](int i) { return duals.coefficient(i) == 0; });
        } else if (active.size() < task.rows.size()) {
          active = places_in(task);
        } else {
          break;
        }
      }
      for (int j = 0; j < features.columns; ++j) solutions[k].weights(j, c) = weights[j];
      solutions[k].biases[c] = bias;
    }
  });
  return solutions;
}

Matrix landmark_whitening(const Matrix& gram) {
  constexpr double kRidge = 1e-3;  // Outweighs the rounding of the kernel, even if landmarks repeat.
  const int size = gram.rows;
  Eigen::MatrixXd kernel = Eigen::MatrixXf::Map(gram.values.data(), size, size).cast<double>();
  kernel.diagonal() *= 1 + kRidge;
  Matrix whitening(size, size);
  Eigen::MatrixXf::Map(whitening.values.data(), size, size) =
      kernel.llt().matrixL().solve(Eigen::MatrixXd::Identity(size, size)).cast<float>();
  return whitening;
}

Matrix submatrix(const Matrix& matrix, std::span<const int> rows, std::span<const int> columns) {
  Matrix result(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
  for (int i = 0; i < result.rows; ++i) {
    for (int j = 0; j < result.columns; ++j) result(i, j) = matrix(rows[i], columns[j]);
  }
  return result;
}

}  // namespace roomlab::learn
