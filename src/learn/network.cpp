// A network with one hidden layer, trained on the cross-entropy by Adam with weight decay.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "learn/candidates.hpp"

namespace roomlab::learn {
namespace {

/// Adam's running moments for one array of parameters (Kingma and Ba, ICLR 2015).
class Adam {
 public:
  Adam(std::span<float> parameters, float decay)
      : parameters_(parameters), decay_(decay), first_(parameters.size()), second_(parameters.size()) {}

  void step(std::span<const float> gradients, float rate) {
    constexpr float kFirstMemory = 0.9F;
    constexpr float kSecondMemory = 0.99F;
    constexpr float kTiny = 1e-12F;
    ++steps_;
    const float size =
        rate * std::sqrt(1 - std::pow(kSecondMemory, steps_)) / (1 - std::pow(kFirstMemory, steps_));
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      // The tiny terms keep the moments of dead units from becoming subnormal, which is slow.
      const float gradient = gradients[i] + decay_ * parameters_[i] + kTiny;
      first_[i] += (1 - kFirstMemory) * (gradient - first_[i]);
      second_[i] += (1 - kSecondMemory) * (gradient * gradient + kTiny - second_[i]);
      parameters_[i] -= size * first_[i] / std::sqrt(second_[i]);
    }
  }

 private:
  std::span<float> parameters_;
  float decay_;
  float steps_ = 0;
  std::vector<float> first_;
  std::vector<float> second_;
};

Matrix random_weights(int inputs, int outputs, Random& random) {
  Matrix weights(inputs, outputs);
  for (float& weight : weights.values) weight = static_cast<float>(random.normal(0, 1 / std::sqrt(inputs)));
  return weights;
}

Matrix hidden_layer(const Network& network, const Matrix& features) {
  Matrix hidden = multiply(features, network.hidden_weights);
  add_to_rows(hidden, network.hidden_biases);
  for (float& value : hidden.values) value = std::max(value, 0.F);
  return hidden;
}

Matrix output_layer(const Network& network, const Matrix& hidden) {
  Matrix output = multiply(hidden, network.output_weights);
  add_to_rows(output, network.output_biases);
  return output;
}

Network fit_network(const Matrix& features, std::span<const int> labels, int classes, int units, float decay,
                    int steps, Seed seed) {
  constexpr int kBatch = 48;
  // Adam moves every weight alike, so a unit with many inputs needs shorter steps.
  const float first_rate = std::min(0.02F, 0.1F / std::sqrt(static_cast<float>(features.columns)));
  Random random(seed);
  Network network{random_weights(features.columns, units, random), std::vector<float>(units),
                  random_weights(units, classes, random), std::vector<float>(classes)};
  Adam hidden_weights(network.hidden_weights.values, decay);
  Adam hidden_biases(network.hidden_biases, 0);
  Adam output_weights(network.output_weights.values, decay);
  Adam output_biases(network.output_biases, 0);

  const std::vector<float> importance = balanced_importance(labels);
  std::vector<int> batch(kBatch);
  for (int step = 0; step < steps; ++step) {
    for (int& row : batch) row = static_cast<int>(random.index(labels.size()));
    const Matrix input = select_rows(features, batch);
    const Matrix hidden = hidden_layer(network, input);
    Matrix output_error = output_layer(network, hidden);
    for (int i = 0; i < kBatch; ++i) {
      softmax(output_error.row(i));
      output_error(i, labels[batch[i]]) -= 1;
      for (float& error : output_error.row(i)) error *= importance[batch[i]] / kBatch;
    }
    Matrix hidden_error = multiply(output_error, transposed(network.output_weights));
    std::ranges::transform(hidden_error.values, hidden.values, hidden_error.values.begin(),
                           [](float error, float activity) { return activity > 0 ? error : 0.F; });

    const float rate = first_rate * static_cast<float>(steps - step) / static_cast<float>(steps);
    output_weights.step(multiply(transposed(hidden), output_error).values, rate);
    output_biases.step(column_means(output_error), rate);
    hidden_weights.step(multiply(transposed(input), hidden_error).values, rate);
    hidden_biases.step(column_means(hidden_error), rate);
  }
  return network;
}

}  // namespace

Matrix Network::scores(std::span<const Matrix> blocks) const {
  return output_layer(*this, hidden_layer(*this, side_by_side(blocks)));
}

std::vector<Candidate> network_candidates(const Problem& problem, const ClassifierOptions& options,
                                          Seed seed) {
  std::vector<Candidate> candidates;
  for (const int units : options.hidden_units) {
    for (const float decay : options.decays) {
      const auto fit = [=, classes = problem.classes, steps = options.steps](const Matrix& features,
                                                                             std::span<const int> labels) {
        return fit_network(features, labels, classes, units, decay, steps, seed);
      };
      candidates.push_back(
          cross_validate(problem, fmt::format("{} hidden units, decay {}", units, decay), fit));
    }
  }
  return candidates;
}

}  // namespace roomlab::learn
