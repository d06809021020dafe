#include "roomlab/scene/correction.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace roomlab::scene {
namespace {

/// The likelihood was counted on the very trials that the regression sees, so a fitted power would
/// trust it too far. This one was chosen by cross-validation; 0.3 to 0.5 do as well.
constexpr double kLikelihoodPower = 0.4;
constexpr int kSteps = 100;

/// The root of each object's best probability, which spreads the many weak answers apart.
std::vector<double> responses_to(std::span<const Detection> detections, std::size_t objects) {
  std::vector<double> responses(objects);
  for (const Detection& detection : detections) {
    responses[detection.object] =
        std::max<double>(responses[detection.object], std::sqrt(detection.probability));
  }
  return responses;
}

/// Multinomial logistic regression with offsets. Boehning's bound on the Hessian does not depend on
/// the weights, so it is factorised once, and every step improves the fit.
Eigen::MatrixXd regress(const Eigen::MatrixXd& inputs, const Eigen::MatrixXd& offsets,
                        const Eigen::MatrixXd& targets, const Eigen::VectorXd& importance, double ridge) {
  const Eigen::MatrixXd weighted = inputs.transpose() * importance.asDiagonal();
  Eigen::MatrixXd bound = weighted * inputs / 2;
  bound.diagonal().array() += ridge;
  const Eigen::LLT<Eigen::MatrixXd> solver(bound);

  Eigen::MatrixXd weights = Eigen::MatrixXd::Zero(inputs.cols(), targets.cols());
  for (int step = 0; step < kSteps; ++step) {
    Eigen::ArrayXXd chances = offsets + inputs * weights;
    chances = (chances.colwise() - chances.rowwise().maxCoeff()).exp().eval();
    chances.colwise() /= chances.rowwise().sum().eval();
    weights -= solver.solve(weighted * (chances.matrix() - targets) + ridge * weights);
  }
  return weights;
}

}  // namespace

void Correction::apply(std::span<double> logs, std::span<const Detection> detections,
                       const ObjectSet& searched) const {
  for (double& value : logs) value *= power;
  if (slopes.empty()) return;
  const std::vector<double> responses = responses_to(detections, slopes.size());
  // Each detector brings its share of the bias, so that running none tells nothing.
  const double share = 1 / static_cast<double>(slopes.size());
  for (std::size_t s = 0; s < slopes.size(); ++s) {
    if (!searched[s]) continue;
    for (std::size_t scene = 0; scene < logs.size(); ++scene) {
      logs[scene] += slopes[s][scene] * (responses[s] - usual[s]) + share * biases[scene];
    }
  }
}

Correction fit_correction(std::span<const Trial> trials, std::span<const std::vector<double>> logs,
                          std::size_t objects, double ridge) {
  if (trials.empty()) return {};
  const auto count = std::ssize(trials);
  const auto scenes = std::ssize(logs.front());
  const auto detectors = static_cast<Eigen::Index>(objects);
  Eigen::MatrixXd inputs = Eigen::MatrixXd::Ones(count, detectors + 1);
  Eigen::MatrixXd offsets(count, scenes);
  Eigen::MatrixXd targets = Eigen::MatrixXd::Zero(count, scenes);
  for (Eigen::Index i = 0; i < count; ++i) {
    inputs.row(i).head(detectors) =
        Eigen::RowVectorXd::Map(responses_to(trials[i].detections, objects).data(), detectors);
    offsets.row(i) = kLikelihoodPower * Eigen::RowVectorXd::Map(logs[i].data(), scenes);
    if (trials[i].scene >= 0) targets(i, trials[i].scene) = 1;
  }
  const Eigen::VectorXd support = targets.colwise().sum();
  if (support.minCoeff() == 0) return {};

  // A trial with no scene has no importance.
  const Eigen::VectorXd importance = targets * support.cwiseInverse() * support.mean();
  const Eigen::RowVectorXd usual = importance.transpose() * inputs.leftCols(detectors) / importance.sum();
  inputs.leftCols(detectors).rowwise() -= usual;
  const Eigen::MatrixXd weights = regress(inputs, offsets, targets, importance, ridge);

  const auto row = [&](Eigen::Index i) {
    return std::vector<double>(weights.row(i).begin(), weights.row(i).end());
  };
  Correction correction{kLikelihoodPower, {usual.begin(), usual.end()}, {}, row(detectors)};
  for (Eigen::Index s = 0; s < detectors; ++s) correction.slopes.push_back(row(s));
  return correction;
}

}  // namespace roomlab::scene
