// A mixture of Gaussians for each class, by expectation maximisation. A ridge on every covariance
// keeps it positive, whatever the features.

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "learn/candidates.hpp"

namespace roomlab::learn {
namespace {

using Component = Mixtures::Component;

/// Beyond this, a few hundred examples cannot fix a full covariance, and it is taken to be diagonal.
constexpr int kMostCorrelatedFeatures = 64;

Matrix deviations_from(Matrix points, std::span<const float> mean) {
  for (int i = 0; i < points.rows; ++i) {
    std::ranges::transform(points.row(i), mean, points.row(i).begin(), std::minus{});
  }
  return points;
}

/// log(share x density), up to a constant: points by components.
Matrix log_joint(const std::vector<Component>& mixture, const Matrix& points) {
  constexpr float kFarthest = 1e30F;
  Matrix result(points.rows, static_cast<int>(mixture.size()));
  for (int k = 0; k < result.columns; ++k) {
    const Matrix& whitening = mixture[k].whitening;
    Matrix white = deviations_from(points, mixture[k].mean);
    if (whitening.rows > 1) white = multiply(white, whitening);
    for (int i = 0; i < points.rows; ++i) {
      const std::span<float> z = white.row(i);
      if (whitening.rows == 1) std::ranges::transform(z, whitening.values, z.begin(), std::multiplies{});
      const float distance = std::transform_reduce(z.begin(), z.end(), z.begin(), 0.F);
      result(i, k) = mixture[k].log_scale - std::min(kFarthest, distance) / 2;
    }
  }
  return result;
}

/// The Gaussian of points that count as much as their shares, which add up to 1.
Component fit_gaussian(const Matrix& points, const Matrix& shares, float ridge) {
  const int size = points.columns;
  Component component{multiply(shares, points).values};
  Matrix deviations = deviations_from(points, component.mean);
  if (size > kMostCorrelatedFeatures) {
    for (float& deviation : deviations.values) deviation *= deviation;
    component.whitening = multiply(shares, deviations);
    for (float& entry : component.whitening.values) {
      entry = 1 / std::sqrt(entry + ridge);
      component.log_scale += std::log(entry);
    }
    return component;
  }
  for (int i = 0; i < points.rows; ++i) {
    const float factor = std::sqrt(shares.values[i]);
    for (float& deviation : deviations.row(i)) deviation *= factor;
  }
  const Matrix scatter = multiply(transposed(deviations), deviations);
  Eigen::MatrixXd covariance = Eigen::MatrixXf::Map(scatter.values.data(), size, size).cast<double>();
  // The second term outweighs any rounding in the scatter.
  covariance.diagonal().array() += ridge + 1e-5 * covariance.trace();
  const Eigen::MatrixXd inverse = covariance.llt().matrixL().solve(Eigen::MatrixXd::Identity(size, size));
  component.whitening = Matrix(size, size);
  Eigen::MatrixXf::Map(component.whitening.values.data(), size, size) = inverse.cast<float>();
  component.log_scale = static_cast<float>(inverse.diagonal().array().log().sum());
  return component;
}

/// Components that explain next to no point are dropped.
std::vector<Component> maximise(const Matrix& points, const Matrix& responsibilities, float ridge) {
  const Matrix by_component = transposed(responsibilities);
  std::vector<Component> mixture;
  for (int k = 0; k < by_component.rows; ++k) {
    Matrix shares(by_component.row(k));
    const float mass = std::reduce(shares.values.begin(), shares.values.end());
    if (mass < 0.5F) continue;
    for (float& share : shares.values) share /= mass;
    mixture.push_back(fit_gaussian(points, shares, ridge));
    mixture.back().log_scale += std::log(mass / static_cast<float>(points.rows));
  }
  return mixture;
}

std::vector<Component> fit_mixture(const Matrix& points, int components, float ridge, Seed seed) {
  constexpr int kMostIterations = 30;
  constexpr double kLeastGain = 0.01;        // Nats a point.
  constexpr float kNegligibleShare = 1e-8F;  // Smaller ones would lead to subnormal numbers, which are slow.
  Random random(seed);
  std::vector<Component> mixture;
  for (int k = 0; k < std::min(components, points.rows); ++k) {
    const std::span<const float> start = points.row(random.index(points.rows));
    mixture.push_back({{start.begin(), start.end()}, Matrix(1, points.columns, 1)});
  }
  double previous = -std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < kMostIterations && !mixture.empty(); ++iteration) {
    Matrix responsibilities = log_joint(mixture, points);
    double likelihood = 0;
    for (int i = 0; i < points.rows; ++i) likelihood += softmax(responsibilities.row(i));
    if (iteration > 1 && likelihood - previous < kLeastGain * points.rows) break;
    previous = likelihood;
    for (float& share : responsibilities.values) share = share < kNegligibleShare ? 0 : share;
    mixture = maximise(points, responsibilities, ridge);
  }
  return mixture;
}

}  // namespace

Matrix Mixtures::scores(std::span<const Matrix> blocks) const {
  const Matrix points = side_by_side(blocks);
  Matrix result(points.rows, static_cast<int>(classes.size()), std::numeric_limits<float>::lowest() / 2);
  for (int c = 0; c < result.columns; ++c) {
    if (classes[c].empty()) continue;
    Matrix joint = log_joint(classes[c], points);
    for (int i = 0; i < points.rows; ++i) result(i, c) = softmax(joint.row(i));
  }
  // Gaussians are wildly sure of themselves far from their means, which no one temperature can mend.
  // Taking the log of each class's shortfall keeps their order and tames them.
  for (int i = 0; i < points.rows; ++i) {
    const float best = std::ranges::max(result.row(i));
    for (float& score : result.row(i)) score = -std::log1p(best - score);
  }
  return result;
}

std::vector<Candidate> gmm_candidates(const Problem& problem, const ClassifierOptions& options, Seed seed) {
  std::vector<Candidate> candidates;
  for (const int components : options.components) {
    for (const float ridge : options.ridges) {
      const auto fit = [=, classes = problem.classes](const Matrix& features, std::span<const int> labels) {
        std::vector<std::vector<int>> members(classes);
        for (int i = 0; i < features.rows; ++i) members[labels[i]].push_back(i);
        Mixtures mixtures;
        for (int c = 0; c < classes; ++c) {
          mixtures.classes.push_back(
              fit_mixture(select_rows(features, members[c]), components, ridge, seed.derive("class", c)));
        }
        return mixtures;
      };
      candidates.push_back(
          cross_validate(problem, fmt::format("{} components, ridge {}", components, ridge), fit));
    }
  }
  return candidates;
}

}  // namespace roomlab::learn
