// Our SVM solver beside libsvm, on one problem. It fails unless their machines agree.

#include <fmt/format.h>
#include <libsvm/svm.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/svm_solvers.hpp"

namespace roomlab::learn {
namespace {

constexpr int kExamples = 1000;
constexpr int kFeatures = 10;
constexpr float kCost = 1.5F;

int label_of(int example) { return example % 2; }

/// An RBF kernel, plus 1 for the bias, between points of two overlapping Gaussians.
Matrix gaussian_gram() {
  Random random({1});
  Matrix points(kExamples, kFeatures);
  for (int i = 0; i < kExamples; ++i) {
    for (float& value : points.row(i)) value = static_cast<float>(random.normal(0.7 * label_of(i)));
  }
  Matrix gram = compare(points, transposed(points), Comparison::squared_difference);
  for (float& value : gram.values) value = 1 + std::exp(-value / (2 * kFeatures));
  return gram;
}

/// libsvm has the plain hinge loss and a free bias. The squared loss is a hard margin with 1 / (2 cost)
/// added to the kernel's diagonal, and giving each example a mirror image in the other class pins the bias.
Matrix libsvm_coefficients(const Matrix& gram) {
  constexpr int kCount = 2 * kExamples;
  const auto side = [](int i) { return i < kExamples ? 1.0 : -1.0; };
  std::vector<std::vector<svm_node>> nodes(kCount);
  std::vector<svm_node*> rows;
  std::vector<double> labels;
  for (int i = 0; i < kCount; ++i) {
    nodes[i].push_back({0, i + 1.0});
    for (int j = 0; j < kCount; ++j) {
      const double softness = i % kExamples == j % kExamples ? 0.5 / kCost : 0;
      nodes[i].push_back({j + 1, side(i) * side(j) * (gram(i % kExamples, j % kExamples) + softness)});
    }
    nodes[i].push_back({-1, 0});
    rows.push_back(nodes[i].data());
    labels.push_back(side(i) * (label_of(i) == 0 ? 1 : -1));
  }
  const svm_problem problem{kCount, labels.data(), rows.data()};
  svm_parameter parameters{};
  parameters.svm_type = C_SVC;
  parameters.kernel_type = PRECOMPUTED;
  parameters.cache_size = 100;
  parameters.eps = 1e-5;
  parameters.C = 1e9;
  svm_set_print_string_function([](const char*) {});
  svm_model* model = svm_train(&problem, &parameters);
  Matrix coefficients(kExamples, 1);
  for (int k = 0; k < model->l; ++k) {
    const int i = model->sv_indices[k] - 1;
    coefficients(i % kExamples, 0) += static_cast<float>(side(i) * model->sv_coef[0][k]);
  }
  svm_free_and_destroy_model(&model);
  return coefficients;
}

/// Returns the largest difference from libsvm's outputs, in margins.
double report(const char* solver, const Matrix& outputs, const Matrix& reference) {
  double largest = 0;
  double same = 0;
  for (int i = 0; i < kExamples; ++i) {
    largest = std::max<double>(largest, std::abs(outputs(i, 0) - reference(i, 0)));
    same += (outputs(i, 0) > 0) == (reference(i, 0) > 0) ? 1 : 0;
  }
  fmt::print("{0}_largest_difference {1:.4f}\n{0}_same_answer {2:.3f}\n", solver, largest, same / kExamples);
  return largest;
}

bool agrees_with_libsvm() {
  const Matrix gram = gaussian_gram();
  std::vector<int> rows(kExamples);
  std::iota(rows.begin(), rows.end(), 0);
  SvmTask task{rows, rows, 2, {&kCost, 1}, {1}};
  std::ranges::transform(rows, task.labels.begin(), label_of);

  const Matrix reference = multiply(gram, libsvm_coefficients(gram));
  const Matrix features = multiply(gram, landmark_whitening(gram));
  const double exact = report("kernel", multiply(gram, solve_kernel_svm(gram, task)[0]), reference);
  const double sampled =
      report("landmark", multiply(features, solve_linear_svm(features, 1, 0, task)[0].weights), reference);
  return exact < 0.05 && sampled < 0.2;
}

}  // namespace
}  // namespace roomlab::learn

int main() { return roomlab::learn::agrees_with_libsvm() ? 0 : 1; }
