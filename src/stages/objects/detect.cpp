#include "roomlab/detect/detect.hpp"

#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct DetectObjects : Stage {
  detect::DetectOptions options;
  Path model;
  Path frames;
  Path detections;

  void describe(Signature& signature) override {
    signature.input("model", model, kDetectors, "Trained detectors.");
    signature.input("frames", frames, kCorpus, "The frames to search, with or without depth.");
    options.describe(signature.options);
    signature.output("detections", detections, kDetections,
                     "Boxes with probabilities; out of fold for the frames that the model trained on.");
  }

  void run(Context& context) const override {
    const auto trained = load_model<detect::Model>(model);
    const Dataset dataset = corpus::open_dataset(frames);
    save_model(detections, detect::detect_objects(trained, dataset, options, context.progress));

    std::vector<std::string> ids = record_ids(dataset.records);
    std::ranges::sort(ids);
    if (dataset.fold_count() < 2 && std::ranges::includes(ids, trained.training_frames)) {
      context.findings.warnings.emplace_back(
          "these are the detectors' training frames without their folds, so the detections are not held out; "
          "to learn from them, connect the split's frames");
    }
  }
};

const Registration<DetectObjects> kDetectObjects("detect", "Finds objects in every frame.");

}  // namespace
}  // namespace roomlab::stages
