#pragma once

// Neural networks, support vector machines and Gaussian mixtures behind one interface:
//
//   const TrainedClassifier trained = train_classifier(blocks, labelling, options, seed);
//   const Matrix posterior = trained.classifier.probabilities(new_blocks);
//
// A block is one descriptor's features, with a row for each example.

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/learn/calibration.hpp"
#include "roomlab/learn/models.hpp"

namespace roomlab::learn {

enum class Method { network, svm, gmm };

/// Where a field lists candidates, cross-validation chooses among all their combinations.
struct ClassifierOptions {
  Method method = Method::svm;
  std::vector<Scaling> scalings{Scaling::plain, Scaling::root, Scaling::standard};

  std::vector<Kernel> kernels{Kernel::rbf};  ///< One for all blocks, or one for each.
  std::vector<float> kernel_weights{1};      ///< Likewise.
  std::vector<float> costs{0.1F, 0.4F, 1.5F, 6, 25};
  std::vector<float> gammas{0.4F, 1.2F, 3.6F};
  int exact_examples = 6000;  ///< Beyond this, a table of all pairs costs more than one of landmarks.
  int landmarks = 2048;

  std::vector<int> hidden_units{32};
  std::vector<float> decays{0.001F, 0.01F, 0.05F};
  int steps = 400;

  std::vector<int> components{1, 2, 4};
  std::vector<float> ridges{0.02F, 0.3F};

  void describe(OptionList& list);
  /// Throws InputError unless the options suit this many feature blocks.
  void check(std::size_t blocks) const;
};

/// The classes and folds of the training examples.
struct Labelling {
  std::vector<std::string> classes{};
  std::vector<std::string> items{};
  std::vector<int> labels{};
  std::vector<int> folds{};
};

/// The training frames whose scene is known.
Labelling scene_labelling(const Dataset& train);

struct Classifier {
  static constexpr auto kFileKind = "classifier";
  static constexpr int kFileVersion = 1;
  using Model = std::variant<Svm, Network, Mixtures>;

  std::vector<std::string> classes{};
  std::vector<Scaler> scalers{};  ///< One a block.
  Model model{};
  Calibration calibration{};

  /// A row an example and a column a class. All classes are taken to be equally likely beforehand.
  Matrix probabilities(std::span<const Matrix> blocks) const;

  void serialize(auto& archive) { archive(classes, scalers, model, calibration); }
};

/// How one combination of candidates did on the folds that it had not seen.
struct Trial {
  std::string settings{};
  double accuracy = 0;  ///< The mean over classes.
  double loss = 0;      ///< The log loss after calibration. It decides, being steadier than accuracy.
};

struct TrainedClassifier {
  Classifier classifier{};  ///< Fitted to all examples.
  Matrix held_out{};        ///< Each example's probabilities, from a model that did not see its fold.
  std::vector<Trial> trials{};
  int chosen = 0;  ///< Index into `trials`.
  std::vector<std::string> warnings{};
};

/// Throws InputError unless there are two classes and two folds, and all features are finite.
/// Move large blocks in: the last scaling is then done in place.
TrainedClassifier train_classifier(std::vector<Matrix> blocks, const Labelling& labelling,
                                   const ClassifierOptions& options, Seed seed);

/// The rows of a table for the given items. Throws InputError if one is missing.
Matrix rows_of(const ScoreTable& table, const std::vector<std::string>& items);
/// The same for distinct items, in the table's own memory.
Matrix take_rows(ScoreTable table, const std::vector<std::string>& items);

/// Probabilities for every item of the first table, which are out-of-fold for the training items.
ScoreTable score_items(const TrainedClassifier& trained, const Labelling& labelling,
                       std::span<const ScoreTable> features);

}  // namespace roomlab::learn
