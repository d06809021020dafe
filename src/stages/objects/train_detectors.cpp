#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/merge.hpp"
#include "roomlab/detect/train.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "stages/objects/kinds.hpp"

namespace roomlab::stages {
namespace {

void report_detector_training(const detect::Training& training, Findings& findings) {
  const bool reads_depth = !training.depth_summaries.empty();
  const bool has_fallback = reads_depth && !training.picture_summaries.empty();
  const auto& summaries = reads_depth ? training.depth_summaries : training.picture_summaries;
  Table table{.name = "detector_training",
              .title = "Detectors on held-out training rooms",
              .style = Table::Style::detail,
              .header = {"object", "training boxes", "out-of-fold AP"}};
  if (has_fallback) table.header.emplace_back("without depth");
  std::vector<double> precisions;
  double boxes = 0;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const std::string& object = training.model.objects[i];
    table.rows.push_back({object, std::int64_t{summaries[i].boxes}, summaries[i].average_precision});
    if (has_fallback) table.rows.back().emplace_back(training.picture_summaries[i].average_precision);
    precisions.push_back(summaries[i].average_precision);
    boxes += summaries[i].boxes;
    if (summaries[i].boxes == 0 && has_fallback && training.picture_summaries[i].boxes > 0) {
      findings.warnings.push_back(
          fmt::format("no box of '{}' has depth, so it is detected only in frames without; depth = "
                      "\"ignored\" finds it in all",
                      object));
    } else if (summaries[i].boxes == 0) {
      findings.warnings.push_back(
          fmt::format("no training frame has a box of '{}', so it is never detected", object));
    }
  }
  findings.tables.push_back(std::move(table));
  findings.metrics["cv_map"] = evaluate::mean_of_defined(precisions);
  findings.metrics["boxes"] = boxes / static_cast<double>(summaries.size());
}

struct TrainDetectors : Stage {
  detect::TrainOptions options;
  Path train;
  Path geometry;
  Path model;

  void describe(Signature& signature) override {
    signature.input("train", train, kCorpus, "Training frames with boxes and folds.");
    signature.optional_input("geometry", geometry, kCorpus,
                             "Training frames with depth for the 3D Gaussians, if `train` is web photos.");
    signature.options.with_presets(options);
    signature.output("model", model, kDetectors, "A detector for each object.");
    signature.metric("cv_map", "Mean average precision on the training frames, out of fold.");
    signature.metric("boxes", "The mean number of boxes that a detector learned from.");
    signature.uses_seed = true;
  }

  void prepare(Preparation& /*preparation*/) override { options.check(); }

  void run(Context& context) const override {
    const Dataset measured = geometry.empty() ? Dataset{} : corpus::open_dataset(geometry);
    const detect::Training training =
        detect::train_detectors(corpus::open_for_detectors(train), options, context.seed, context.progress,
                                geometry.empty() ? nullptr : &measured);
    save_model(model, training.model);
    report_detector_training(training, context.findings);
  }
};

const Registration<TrainDetectors> kTrainDetectors(
    "train_detectors", "Trains a sliding-window detector for each object (Espinace et al., section 4.1).");

}  // namespace
}  // namespace roomlab::stages
