#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/learn/classifier.hpp"
#include "stages/frames/kinds.hpp"

namespace roomlab::stages {
namespace {

Table trials_table(const learn::TrainedClassifier& trained) {
  Table table{
      .name = "trials",
      .title = "Settings tried on the training folds",
      .note = fmt::format("The lowest log loss decides: {}.", trained.trials[trained.chosen].settings),
      .style = Table::Style::per_item,
      .header = {"settings", "accuracy", "log loss", "chosen"}};
  for (const learn::Trial& trial : trained.trials) {
    const bool chosen = &trial == &trained.trials[trained.chosen];
    table.rows.push_back({trial.settings, trial.accuracy, trial.loss, chosen ? "yes" : "no"});
  }
  return table;
}

struct Classify : Stage {
  learn::ClassifierOptions options;
  std::vector<Path> features;
  Path train;
  Path scores;
  Path model;

  void describe(Signature& signature) override {
    options.describe(signature.options);
    signature.input_list("features", features, kFeatures,
                         "One or more blocks of features for the same frames.");
    signature.input("train", train, kCorpus, "The training frames, with their scenes and folds.");
    signature.output("scores", scores, kScores, "Class probabilities, out-of-fold for training frames.");
    signature.output("model", model, kClassifier, "The classifier, fitted to all training frames.");
    signature.metric("cv_log_loss",
                     "The chosen settings' out-of-fold log loss, with all classes counting alike.");
    signature.uses_seed = true;
  }

  void prepare(Preparation& /*preparation*/) override {
    options.check(std::max({options.kernels.size(), options.kernel_weights.size(), std::size_t{1}}));
  }

  void run(Context& context) const override {
    const learn::Labelling labelling = learn::scene_labelling(corpus::open_dataset(train));
    std::vector<learn::Matrix> blocks;
    blocks.reserve(features.size());
    for (const Path& path : features)
      blocks.push_back(learn::take_rows(load_model<ScoreTable>(path), labelling.items));
    const learn::TrainedClassifier trained =
        learn::train_classifier(std::move(blocks), labelling, options, context.seed);

    // Reading the features again spares holding them twice.
    std::vector<ScoreTable> tables(features.size());
    std::ranges::transform(features, tables.begin(), load_model<ScoreTable>);
    save_model(scores, learn::score_items(trained, labelling, tables));
    save_model(model, trained.classifier);
    context.findings.metrics["cv_log_loss"] = trained.trials[trained.chosen].loss;
    context.findings.tables.push_back(trials_table(trained));
    context.findings.warnings = trained.warnings;
  }
};

const Registration<Classify> kClassify(
    "classify",
    "Learns scenes from feature vectors, with settings chosen and calibrated on the training folds.");

}  // namespace
}  // namespace roomlab::stages
