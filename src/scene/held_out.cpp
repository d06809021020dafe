#include "roomlab/scene/held_out.hpp"

#include <algorithm>
#include <iterator>

#include "roomlab/core/labels.hpp"
#include "roomlab/learn/calibration.hpp"

namespace roomlab::scene {

void ReliabilityOptions::describe(OptionList& list) {
  errors.describe(list);
  responses.describe(list);
  list.add("ridge", ridge,
           "The penalty on the regression that corrects for detectors erring together. [] fits none.")
      .within(1e-3, 1e9);
}

Trial trial_of(const Record& record, const Dataset& dataset, std::span<const std::string> scenes,
               std::span<const std::string> objects) {
  Trial trial{.fold = record.fold};
  if (record.scene >= 0) trial.scene = find_label(scenes, dataset.scenes[record.scene]).value_or(-1);
  for (const Annotation& annotation : record.annotations) {
    const std::optional<int> object = find_label(objects, dataset.objects[annotation.object]);
    if (!object) continue;
    trial.present.set(*object);
    trial.boxes.push_back({*object, annotation.box});
  }
  for (const std::string& tag : record.tags) {
    if (const std::optional<int> object = find_label(objects, tag)) trial.present.set(*object);
    if (trial.scene < 0) trial.scene = find_label(scenes, tag).value_or(-1);
  }
  return trial;
}

ByFold<Reliability> count_reliability(std::span<const Trial> trials, const Priors& priors,
                                      const ReliabilityOptions& options) {
  const auto count = [&](std::span<const Trial> some) {
    const std::size_t objects = priors.objects.size();
    Reliability counted{count_errors(some, objects, options.errors),
                        count_responses(some, priors, options.responses)};
    if (!options.ridge) return counted;
    std::vector<std::vector<double>> logs(some.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      logs[i] = log_likelihoods(priors, counted.responses, some[i].detections, first_objects(objects));
    }
    counted.correction = fit_correction(some, logs, objects, *options.ridge);
    return counted;
  };
  int folds = 0;
  for (const Trial& trial : trials) folds = std::max(folds, trial.fold + 1);

  ByFold<Reliability> tables{count(trials)};
  if (folds < 2) return tables;  // Nothing would be left to count.
  for (int fold = 0; fold < folds; ++fold) {
    std::vector<Trial> others;
    std::ranges::copy_if(trials, std::back_inserter(others),
                         [&](const Trial& trial) { return trial.fold != fold; });
    tables.without.push_back(count(others));
  }
  return tables;
}

ByFold<Inference> held_out(const Model& model, const ByFold<Reliability>& tables) {
  return tables.map([&](const Reliability& reliability) {
    Model swapped = model;
    swapped.reliability = reliability;
    return Inference(std::move(swapped));
  });
}

std::vector<double> mean_posterior(std::span<const std::vector<double>> posteriors,
                                   std::span<const int> scenes) {
  if (scenes.empty()) return {};
  const std::vector<float> importance = learn::balanced_importance(scenes);
  std::vector<double> total(posteriors.front().size());
  for (std::size_t i = 0; i < posteriors.size(); ++i) {
    for (std::size_t scene = 0; scene < total.size(); ++scene)
      total[scene] += importance[i] * posteriors[i][scene];
  }
  return normalised(std::move(total));
}

std::vector<double> fit_powers(std::span<const std::vector<std::vector<double>>> sources,
                               std::span<const int> scenes) {
  if (scenes.empty()) return std::vector<double>(sources.size(), 1);
  std::vector<learn::Matrix> logs;
  for (const auto& posteriors : sources) {
    learn::Matrix& matrix = logs.emplace_back(posteriors.size(), posteriors.front().size());
    for (std::size_t i = 0; i < posteriors.size(); ++i)
      std::ranges::transform(posteriors[i], matrix.row(i).begin(), bounded_log);
  }
  const learn::Calibration fit =
      learn::fit_calibration(logs, scenes, learn::balanced_importance(scenes), false);
  return {fit.weights.begin(), fit.weights.end()};
}

}  // namespace roomlab::scene
