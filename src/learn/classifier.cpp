#include "roomlab/learn/classifier.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "learn/candidates.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::learn {
namespace {

const OptionList::Names<Scaling> kScalingNames{
    {"plain", Scaling::plain}, {"root", Scaling::root}, {"standard", Scaling::standard}};

bool needs_histograms(const ClassifierOptions& options, std::size_t block) {
  if (options.method != Method::svm) return false;
  const Kernel kernel = for_block(options.kernels, block);
  return kernel == Kernel::chi_squared || kernel == Kernel::intersection;
}

void check_finite(const Matrix& block, std::size_t index) {
  if (!std::ranges::all_of(block.values, [](float value) { return std::isfinite(value); })) {
    throw InputError("feature block {} holds a number that is not finite", index + 1);
  }
}

void check_training_set(std::span<const Matrix> blocks, const Labelling& labelling,
                        const ClassifierOptions& options) {
  options.check(blocks.size());
  const auto distinct = [](const std::vector<int>& all) { return std::set(all.begin(), all.end()).size(); };
  if (distinct(labelling.labels) < 2) throw InputError("a classifier needs training examples of two classes");
  if (distinct(labelling.folds) < 2) throw InputError("a classifier needs training examples in two folds");
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    if (blocks[b].columns == 0 || blocks[b].rows != std::ssize(labelling.labels)) {
      throw InputError("feature block {} has {} rows of {} numbers, for {} examples", b + 1, blocks[b].rows,
                       blocks[b].columns, labelling.labels.size());
    }
    check_finite(blocks[b], b);
    if (needs_histograms(options, b) && std::ranges::min(blocks[b].values) < 0) {
      throw InputError("feature block {} holds negative numbers, so its kernel must be linear or rbf", b + 1);
    }
  }
}

/// The folds, and how much each example counts when held-out scores are judged.
struct Validation {
  std::vector<FoldSides> folds{};
  std::vector<float> importance{};
  std::vector<std::string> warnings{};
};

/// An example whose class its model never saw says nothing about that model, so it does not count.
Validation plan_validation(const Labelling& labelling) {
  Validation plan{.importance = balanced_importance(labelling.labels)};
  std::vector<std::set<int>> class_folds(labelling.classes.size());
  for (const int fold : std::set(labelling.folds.begin(), labelling.folds.end())) {
    FoldSides& sides = plan.folds.emplace_back();
    for (int i = 0; i < std::ssize(labelling.folds); ++i) {
      (labelling.folds[i] == fold ? sides.held_out : sides.training).push_back(i);
      class_folds[labelling.labels[i]].insert(labelling.folds[i]);
    }
  }
  for (std::size_t i = 0; i < plan.importance.size(); ++i) {
    if (class_folds[labelling.labels[i]].size() == 1) plan.importance[i] = 0;
  }
  for (std::size_t c = 0; c < class_folds.size(); ++c) {
    if (class_folds[c].empty()) {
      plan.warnings.push_back(fmt::format("the class '{}' has no training example", labelling.classes[c]));
    } else if (class_folds[c].size() == 1) {
      plan.warnings.push_back(fmt::format(
          "the class '{}' is absent from the training side of fold {}, which holds all its examples; they "
          "play no part in calibration or the choice of settings",
          labelling.classes[c], *class_folds[c].begin()));
    }
  }
  return plan;
}

std::vector<Candidate> candidates_of(const Problem& problem, const ClassifierOptions& options, Seed seed) {
  if (options.method == Method::network) return network_candidates(problem, options, seed);
  if (options.method == Method::gmm) return gmm_candidates(problem, options, seed);
  return svm_candidates(problem, options, seed);
}

}  // namespace

void ClassifierOptions::describe(OptionList& list) {
  list.choice("classifier", method, {{"nn", Method::network}, {"svm", Method::svm}, {"gmm", Method::gmm}},
              "A neural network, support vector machines, or a Gaussian mixture for each class.");
  list.choices("scaling", scalings, kScalingNames,
               "Candidates: one factor a block, square roots and one factor, or a factor a feature.");
  list.choices("kernel", kernels,
               {{"linear", Kernel::linear},
                {"rbf", Kernel::rbf},
                {"chi2", Kernel::chi_squared},
                {"intersection", Kernel::intersection}},
               "SVM: one kernel for all feature blocks, or one for each. The kernels are summed.");
  list.add("kernel_weights", kernel_weights, "SVM: each block's share of that sum.").within(1e-6, 1e6);
  list.add("cost", costs, "SVM: candidates for the price of a margin violation.").within(1e-6, 1e6);
  list.add("gamma", gammas, "SVM: candidates for g in exp(-g distance / mean distance).").within(1e-3, 1e3);
  list.add("exact_examples", exact_examples, "SVM: up to this many examples are compared in all pairs.")
      .within(0, 20'000);
  list.add("landmarks", landmarks,
           "SVM: of more, only a sample of this many can be support vectors. One linear kernel needs none.")
      .within(1, 8192);
  list.add("hidden_units", hidden_units, "Network: candidates for the size of the hidden layer.")
      .within(1, 4096);
  list.add("decay", decays, "Network: candidates for the weight decay.").within(0, 10);
  list.add("steps", steps, "Network: gradient steps, of 48 examples each.").within(1, 1e7);
  list.add("components", components, "GMM: candidates for the Gaussians of a class.").within(1, 256);
  list.add("ridge", ridges, "GMM: candidates for what is added to each scaled variance.").within(1e-6, 100);
}

void ClassifierOptions::check(std::size_t blocks) const {
  validate(*this);
  if (blocks == 0) throw InputError("a classifier needs at least one block of features");
  for (const auto& [name, count] :
       {std::pair{"kernel", kernels.size()}, {"kernel_weights", kernel_weights.size()}}) {
    if (count != 1 && count != blocks) {
      throw InputError("{} has {} entries: give one, or one for each of the {} feature blocks", name, count,
                       blocks);
    }
  }
  ClassifierOptions copy = *this;
  OptionList list;
  copy.describe(list);
  for (const Option& option : list.options()) {
    if (option.get() == Value{Value::List{}})
      throw InputError("{} needs at least one candidate", option.name);
  }
}

Labelling scene_labelling(const Dataset& train) {
  Labelling labelling{train.scenes};
  for (const Record& record : train.records) {
    if (!record.is_training() || record.scene < 0) continue;
    labelling.items.push_back(record.id);
    labelling.labels.push_back(record.scene);
    labelling.folds.push_back(record.fold);
  }
  return labelling;
}

Matrix Classifier::probabilities(std::span<const Matrix> blocks) const {
  if (blocks.size() != scalers.size()) {
    throw InputError("the classifier takes {} feature blocks, not {}", scalers.size(), blocks.size());
  }
  std::vector<Matrix> scaled;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    if (blocks[b].columns != std::ssize(scalers[b].factors) || blocks[b].rows != blocks.front().rows) {
      throw InputError("feature block {} has {} rows of {} numbers, and the classifier takes {} rows of {}",
                       b + 1, blocks[b].rows, blocks[b].columns, blocks.front().rows,
                       scalers[b].factors.size());
    }
    check_finite(blocks[b], b);
    scaled.push_back(scalers[b].apply(blocks[b]));
  }
  const Matrix scores = std::visit([&](const auto& fitted) { return fitted.scores(scaled); }, model);
  return calibration.probabilities({&scores, 1});
}

TrainedClassifier train_classifier(std::vector<Matrix> blocks, const Labelling& labelling,
                                   const ClassifierOptions& options, Seed seed) {
  check_training_set(blocks, labelling, options);
  const auto [folds, importance, warnings] = plan_validation(labelling);
  const std::vector<int>& labels = labelling.labels;
  TrainedClassifier trained{.classifier = {labelling.classes}, .warnings = warnings};
  for (const Scaling& scaling : options.scalings) {
    const bool is_last = &scaling == &options.scalings.back();
    Problem problem{.labels = labels, .classes = static_cast<int>(labelling.classes.size()), .folds = folds};
    std::vector<Scaler> scalers;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      scalers.push_back(fit_scaler(blocks[b], scaling, !needs_histograms(options, b)));
      problem.blocks.push_back(scalers[b].apply(is_last ? std::move(blocks[b]) : Matrix(blocks[b])));
    }
    const std::string& name =
        std::ranges::find(kScalingNames, scaling, &std::pair<std::string, Scaling>::second)->first;
    const std::vector<Candidate> candidates = candidates_of(problem, options, seed);
    const Candidate* winner = nullptr;
    for (const Candidate& candidate : candidates) {
      Calibration calibration = fit_calibration({&candidate.held_out, 1}, labels, importance);
      Matrix held_out = calibration.probabilities({&candidate.held_out, 1});
      trained.trials.push_back({fmt::format("{} scaling, {}", name, candidate.settings),
                                hit_rate(held_out, labels, importance),
                                log_loss(held_out, labels, importance)});
      if (trained.trials.size() > 1 && trained.trials.back().loss >= trained.trials[trained.chosen].loss)
        continue;
      winner = &candidate;
      trained.chosen = static_cast<int>(trained.trials.size()) - 1;
      trained.held_out = std::move(held_out);
      trained.classifier.calibration = std::move(calibration);
    }
    if (winner) {
      trained.classifier.scalers = std::move(scalers);
      trained.classifier.model = winner->fit();
    }
  }
  return trained;
}

}  // namespace roomlab::learn
