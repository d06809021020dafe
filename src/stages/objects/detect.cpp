#include "roomlab/detect/detect.hpp"

#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "stages/objects/kinds.hpp"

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
    save_model(detections, detect::detect_objects(load_model<detect::Model>(model),
                                                  corpus::open_dataset(frames), options, context.progress));
  }
};

const Registration<DetectObjects> kDetectObjects("detect", "Finds objects in every frame.");

}  // namespace
}  // namespace roomlab::stages
