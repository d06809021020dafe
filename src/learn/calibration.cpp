#include "roomlab/learn/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <opencv2/core.hpp>

#include "roomlab/core/argmax.hpp"

namespace roomlab::learn {
namespace {

// Precisions of the Gaussian priors, which are centred on equal weights that add up to 1 and on no bias.
constexpr double kWeightPrecision = 0.05;
constexpr double kBiasPrecision = 4;
constexpr double kPinned = 1e12;

/// The penalised negative log-likelihood, which is convex in (weights, biases).
struct PoolObjective {
  std::span<const Matrix> sources;
  std::span<const int> labels;
  std::span<const float> importance;
  std::vector<double> centre{};
  std::vector<double> precision{};

  Calibration unpack(const cv::Mat1d& point) const {
    const auto first_bias = point.begin() + std::ssize(sources);
    return {{point.begin(), first_bias}, {first_bias, point.end()}};
  }

  double value(const cv::Mat1d& point) const {
    double sum = log_loss(unpack(point).probabilities(sources), labels, importance) *
                 std::reduce(importance.begin(), importance.end(), 0.0);
    for (int a = 0; a < point.rows; ++a) sum += precision[a] * std::pow(point(a) - centre[a], 2) / 2;
    return sum;
  }

  cv::Mat1d newton_step(const cv::Mat1d& point) const {
    const int count = static_cast<int>(sources.size());
    const Matrix posterior = unpack(point).probabilities(sources);
    cv::Mat1d gradient(point.rows, 1, 0.0);
    cv::Mat1d hessian(point.rows, point.rows, 0.0);
    std::vector<double> expected(point.rows);
    std::vector<double> deviation(point.rows);
    for (int i = 0; i < posterior.rows; ++i) {
      const std::span<const float> p = posterior.row(i);
      for (int s = 0; s < count; ++s) {
        expected[s] = std::inner_product(p.begin(), p.end(), sources[s].row(i).begin(), 0.0);
      }
      for (int c = 0; c < posterior.columns; ++c) {
        const double mass = importance[i] * p[c];
        const double residual = mass - (c == labels[i] ? importance[i] : 0);
        for (int s = 0; s < count; ++s) {
          deviation[s] = sources[s](i, c) - expected[s];
          gradient(s) += residual * deviation[s];
          for (int t = 0; t <= s; ++t) hessian(s, t) += mass * deviation[s] * deviation[t];
          hessian(count + c, s) += mass * deviation[s];
        }
        gradient(count + c) += residual;
        for (int d = 0; d <= c; ++d) hessian(count + c, count + d) += mass * ((d == c ? 1 : 0) - p[d]);
      }
    }
    for (int a = 0; a < point.rows; ++a) {
      gradient(a) += precision[a] * (point(a) - centre[a]);
      const bool at_bound = a < count && point(a) <= 0 && gradient(a) > 0;
      hessian(a, a) += at_bound ? kPinned : precision[a];
    }
    cv::completeSymm(hessian, true);
    cv::Mat1d step;
    cv::solve(hessian, gradient, step, cv::DECOMP_CHOLESKY);
    return step;
  }
};

/// The mean of a figure of each example, by importance.
double weighted_mean(std::span<const float> importance, const auto& figure) {
  double sum = 0;
  double total = 0;
  for (std::size_t i = 0; i < importance.size(); ++i) {
    sum += importance[i] * figure(i);
    total += importance[i];
  }
  return total > 0 ? sum / total : 0;
}

}  // namespace

Matrix Calibration::probabilities(std::span<const Matrix> sources) const {
  Matrix result(sources.front().rows, static_cast<int>(biases.size()));
  add_to_rows(result, biases);
  for (std::size_t s = 0; s < sources.size(); ++s) {
    for (std::size_t i = 0; i < result.values.size(); ++i)
      result.values[i] += weights[s] * sources[s].values[i];
  }
  for (int i = 0; i < result.rows; ++i) softmax(result.row(i));
  return result;
}

Calibration fit_calibration(std::span<const Matrix> sources, std::span<const int> labels,
                            std::span<const float> importance, bool with_biases) {
  constexpr int kMostSteps = 50;
  constexpr double kShortestStep = 1e-4;
  constexpr double kLeastGain = 1e-4;
  const int count = static_cast<int>(sources.size());
  PoolObjective objective{sources, labels, importance};
  objective.centre.assign(count, 1.0 / count);
  objective.centre.resize(count + sources.front().columns, 0);
  objective.precision.assign(count, kWeightPrecision);
  objective.precision.resize(objective.centre.size(), with_biases ? kBiasPrecision : kPinned);

  cv::Mat1d point(static_cast<int>(objective.centre.size()), 1, 0.0);
  double value = objective.value(point);
  double gain = 1;
  for (int iteration = 0; iteration < kMostSteps && gain > kLeastGain; ++iteration) {
    const cv::Mat1d step = objective.newton_step(point);
    gain = 0;
    for (double length = 1; length > kShortestStep && gain == 0; length /= 2) {
      cv::Mat1d next(point - length * step);
      for (int s = 0; s < count; ++s) next(s) = std::max(next(s), 0.0);
      gain = std::max(value - objective.value(next), 0.0);
      if (gain > 0) point = next;
    }
    value -= gain;
  }
  return objective.unpack(point);
}

std::vector<float> balanced_importance(std::span<const int> labels) {
  std::map<int, std::size_t> counts;
  for (const int label : labels) ++counts[label];
  std::vector<float> importance;
  for (const int label : labels) {
    importance.push_back(static_cast<float>(labels.size()) /
                         static_cast<float>(counts.size() * counts[label]));
  }
  return importance;
}

double log_loss(const Matrix& probabilities, std::span<const int> labels, std::span<const float> importance) {
  constexpr double kLeast = 1e-30;
  return weighted_mean(importance,
                       [&](std::size_t i) { return -std::log(probabilities(i, labels[i]) + kLeast); });
}

double hit_rate(const Matrix& scores, std::span<const int> labels, std::span<const float> importance) {
  return weighted_mean(importance,
                       [&](std::size_t i) { return argmax(scores.row(i)) == labels[i] ? 1.0 : 0.0; });
}

}  // namespace roomlab::learn
