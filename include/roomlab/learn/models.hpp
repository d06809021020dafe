#pragma once

// What a Classifier is made of. Each model maps blocks of scaled features, a row an example, to
// uncalibrated class scores.

#include <span>
#include <vector>

#include "roomlab/learn/matrix.hpp"

namespace roomlab::learn {

enum class Scaling {
  plain,     ///< One factor for the whole block, which keeps its geometry.
  root,      ///< Signed square roots, then one factor. For histograms this is the Hellinger map.
  standard,  ///< A factor for each feature.
};

/// Brings a block of features to a mean variance of 1.
struct Scaler {
  bool takes_roots = false;
  std::vector<float> offsets{};
  std::vector<float> factors{};

  Matrix apply(Matrix block) const;
  void serialize(auto& archive) { archive(takes_roots, offsets, factors); }
};

/// Histogram kernels need features that stay positive, and so are not `centred`.
Scaler fit_scaler(const Matrix& block, Scaling scaling, bool centred);

enum class Kernel { linear, rbf, chi_squared, intersection };

/// One support vector machine a class, against the rest, on a sum of kernels.
struct Svm {
  /// One block's share of the sum.
  struct Term {
    Kernel kernel = Kernel::linear;
    float weight = 1;
    float gamma = 1;  ///< For the kernels exp(-gamma distance).
    /// A column for each support vector. A linear term keeps only their sum: a column for each class.
    Matrix vectors{};

    void serialize(auto& archive) { archive(kernel, weight, gamma, vectors); }
  };

  std::vector<Term> terms{};
  Matrix coefficients{};  ///< Support vectors by classes.
  std::vector<float> biases{};

  Matrix scores(std::span<const Matrix> blocks) const;
  void serialize(auto& archive) { archive(terms, coefficients, biases); }
};

/// A neural network with one hidden layer of rectified units.
struct Network {
  Matrix hidden_weights{};  ///< Features by units.
  std::vector<float> hidden_biases{};
  Matrix output_weights{};  ///< Units by classes.
  std::vector<float> output_biases{};

  Matrix scores(std::span<const Matrix> blocks) const;
  void serialize(auto& archive) { archive(hidden_weights, hidden_biases, output_weights, output_biases); }
};

/// A mixture of Gaussians for each class.
struct Mixtures {
  struct Component {
    std::vector<float> mean{};
    /// Maps deviations from the mean to unit covariance: a square matrix, or one row if it is diagonal.
    Matrix whitening{};
    float log_scale = 0;  ///< The log of its share of the mixture times the determinant of `whitening`.

    void serialize(auto& archive) { archive(mean, whitening, log_scale); }
  };

  std::vector<std::vector<Component>> classes{};  ///< A class without examples has no component.

  Matrix scores(std::span<const Matrix> blocks) const;
  void serialize(auto& archive) { archive(classes); }
};

}  // namespace roomlab::learn
