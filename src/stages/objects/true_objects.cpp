#include "roomlab/core/detection.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct TrueObjects : Stage {
  Path truth;
  Path detections;

  void describe(Signature& signature) override {
    signature.input("truth", truth, kCorpus, "The boxes of every frame, test frames included.");
    signature.output("detections", detections, kDetections, "Each box, as a certain detection.");
  }

  void run(Context& /*context*/) const override {
    const Dataset labels = corpus::open_dataset(truth);
    DetectionSet perfect{.objects = labels.objects};
    for (const Record& record : labels.records) {
      perfect.frames.push_back(record.id);
      std::vector<Detection>& found = perfect.detections.emplace_back();
      for (const Annotation& annotation : record.annotations)
        found.push_back({annotation.object, annotation.box, 1});
    }
    save_model(detections, perfect);
  }
};

const Registration<TrueObjects> kTrueObjects(
    "true_objects", "Stands in for perfect detectors, to show how much the objects can tell at best.");

}  // namespace
}  // namespace roomlab::stages
