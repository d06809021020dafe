#include "roomlab/scene/inference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "roomlab/core/error.hpp"
#include "scene/sums.hpp"

namespace roomlab::scene {

using Method = InferenceOptions::Method;

std::vector<double> log_likelihoods(const Priors& priors, const Responses& responses,
                                    std::span<const Detection> detections, const ObjectSet& searched) {
  const int objects = static_cast<int>(priors.objects.size());
  const std::vector<int> levels = responses.levels(detections, objects);

  std::vector<double> logs(priors.scenes.size());
  std::vector<double> ratios(objects, 1);
  for (std::size_t scene = 0; scene < logs.size(); ++scene) {
    for (int s = 0; s < objects; ++s) {
      if (!searched[s]) continue;
      const auto [if_absent, if_present] = responses.chances[s][scene][levels[s]];
      logs[scene] += std::log(if_absent);
      ratios[s] = if_present / if_absent;
    }
    logs[scene] += priors.given_scene[scene].log_mean_product(ratios);
  }
  return logs;
}

void InferenceOptions::describe(OptionList& list) {
  list.choice("method", method,
              {{"likelihood", Method::likelihood}, {"exact", Method::exact}, {"sampled", Method::sampled}},
              "Detectors' likelihood ratios as soft evidence, or Eq. 14 exactly or by Monte Carlo.");
  list.add("absence_counts", absence_counts,
           "If false, a frame in which nothing is seen gets a flat answer.");
  list.add("outer_samples", outer_samples, "Object configurations drawn for each scene (Eq. 17).")
      .within(1, 1e7);
  list.add("inner_samples", inner_samples, "Draws of the windows' outputs (Eq. 19).").within(1, 1e5);
  list.add("balance", balance,
           "Divide by the mean posterior of training frames, so that no scene is favoured on average.");
  list.add("calibrate", calibrate, "Fit the posterior's sharpness on training frames. No answer changes.");
}

Inference::Inference(Model model) : model_(std::move(model)) {
  if (model_.options.method != Method::exact) return;
  if (objects().size() > kMaxExactObjects) {
    throw InputError("exact inference takes at most {} objects, not {}; use 'likelihood' or 'sampled'",
                     kMaxExactObjects, objects().size());
  }
  for (const ObjectPrior& prior : model_.priors.given_scene)
    configurations_.push_back(enumerate_prior(prior));
}

std::vector<double> Inference::posterior(std::span<const Detection> detections, Seed seed) const {
  return posterior(detections, first_objects(objects().size()), seed);
}

std::vector<double> Inference::posterior(std::span<const Detection> detections, const ObjectSet& searched,
                                         Seed seed) const {
  if (!model_.options.absence_counts && !sees_something(detections)) {
    return normalised(std::vector<double>(scenes().size()));
  }
  std::vector<double> logs;
  if (model_.options.method == Method::likelihood) {
    logs = log_likelihoods(model_.priors, model_.reliability.responses, detections, searched);
    model_.reliability.correction.apply(logs, detections, searched);
  } else {
    const ErrorTable& errors = model_.reliability.errors;
    const std::vector<Window> windows = join_windows(detections, errors.min_probability);
    logs = normalised(model_.options.method == Method::exact
                          ? exact_sum(configurations_, errors, windows, searched)
                          : sampled_sum(model_, windows, searched, seed));
    std::ranges::transform(logs, logs.begin(), bounded_log);
  }
  const double share = static_cast<double>(searched.count()) / static_cast<double>(objects().size());
  for (std::size_t scene = 0; scene < model_.leaning.size(); ++scene)
    logs[scene] -= share * bounded_log(model_.leaning[scene]);
  for (double& value : logs) value *= model_.sharpness;
  return from_logs(std::move(logs));
}

bool Inference::sees_something(std::span<const Detection> detections) const {
  return std::ranges::any_of(detections, [&](const Detection& detection) {
    return detection.probability >= model_.reliability.errors.min_probability;
  });
}

std::vector<double> normalised(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights)
    weight = total > 0 ? weight / total : 1.0 / static_cast<double>(weights.size());
  return weights;
}

double bounded_log(double chance) { return std::log(std::max(chance, 1e-12)); }

std::vector<double> from_logs(std::vector<double> logs) {
  const double largest = std::ranges::max(logs);
  for (double& value : logs) value = std::exp(value - largest);
  return normalised(std::move(logs));
}

}  // namespace roomlab::scene
