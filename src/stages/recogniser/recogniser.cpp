// The stages that make an exported recogniser, and that try it.

#include "roomlab/recognise/recogniser.hpp"

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/recognise/degrade.hpp"
#include "stages/frames/kinds.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/recogniser/kinds.hpp"

namespace roomlab::stages {
namespace {

struct BundleRecogniser : Stage {
  std::vector<std::string> names;
  std::vector<Path> classifiers;
  std::vector<Path> descriptors;
  Path detectors;
  Path reasoning;
  std::vector<Path> fusions;
  Path model;

  void describe(Signature& signature) override {
    signature.options.add("names", names, "What the fusions call each classifier.");
    signature.input_list("classifiers", classifiers, kClassifier, "The parts that classify whole frames.");
    signature.input_list("descriptors", descriptors, kDescriptor,
                         "Their descriptors, classifier by classifier.");
    signature.optional_input("detectors", detectors, kDetectors, "The detectors of the part \"objects\".");
    signature.optional_input("reasoning", reasoning, kSceneModel, "Its inference from detections to scenes.");
    signature.input_list("fusions", fusions, kFusion,
                         "A frame meets the first whose parts read nothing that it lacks.");
    signature.output("model", model, kRecogniser, "One file for `roomlab predict` and for C++ programs.");
    signature.metric("megabytes", "The size of that file.");
  }

  std::vector<recognise::FramePart> frame_parts() const {
    if (names.size() != classifiers.size()) {
      throw InputError("names has {} entries for {} classifiers", names.size(), classifiers.size());
    }
    std::vector<recognise::FramePart> parts;
    std::size_t blocks = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      parts.push_back({.name = names[i], .classifier = load_model<learn::Classifier>(classifiers[i])});
      const std::size_t first = std::exchange(blocks, blocks + parts[i].classifier.scalers.size());
      for (std::size_t b = first; b < std::min(blocks, descriptors.size()); ++b) {
        parts[i].descriptors.push_back(recognise::load_descriptor(descriptors[b]));
      }
    }
    if (blocks != descriptors.size()) {
      throw InputError("the classifiers take {} blocks of features, and there are {} descriptors", blocks,
                       descriptors.size());
    }
    return parts;
  }

  void run(Context& context) const override {
    if (detectors.empty() != reasoning.empty())
      throw InputError("give both detectors and reasoning, or neither");
    recognise::Model bundle{frame_parts()};
    if (!detectors.empty()) {
      bundle.objects = {load_model<detect::Model>(detectors), load_model<scene::Model>(reasoning)};
      bundle.objects->detectors.forget_folds();
    }
    for (const Path& fusion : fusions) bundle.fusions.push_back(load_model<recognise::Fusion>(fusion));
    bundle.check();
    save_model(model, bundle);
    context.findings.metrics["megabytes"] = static_cast<double>(std::filesystem::file_size(model)) / 1e6;
  }
};

struct RecogniseFrames : Stage {
  recognise::Degradation degradation;
  Path model;
  Path frames;
  Path scores;

  void describe(Signature& signature) override {
    degradation.describe(signature.options);
    signature.input("model", model, kRecogniser, "An exported recogniser.");
    signature.input("frames", frames, kCorpus,
                    "Its test frames are recognised. The model has seen the others.");
    signature.output("scores", scores, kScores, "The posterior of each test frame.");
    signature.uses_seed = true;
  }

  void run(Context& context) const override {
    // No boxes are kept, so detectors that have no say would only cost time.
    auto loaded = load_model<recognise::Model>(model);
    if (loaded.objects && !loaded.objects->detectors.depth_detectors.empty())
      loaded.objects->detectors.picture_detectors.clear();
    const recognise::Recogniser recogniser(std::move(loaded));
    const Dataset dataset = corpus::open_dataset(frames);
    std::vector<std::size_t> tested;
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < dataset.size(); ++i) {
      if (dataset.records[i].is_training()) continue;
      tested.push_back(i);
      ids.push_back(dataset.records[i].id);
    }
    ScoreTable table(ids, recogniser.scenes());
    const auto recognise_frame = [&](std::size_t i) {
      const Frame frame = degraded(dataset.load(tested[i]), degradation, context.seed.derive(ids[i]));
      std::ranges::copy(recogniser(frame).posterior, table.row(i).begin());
    };
    parallel_for(tested.size(), recognise_frame, context.progress);
    save_model(scores, table);
  }
};

const Registration<BundleRecogniser> kBundleRecogniser(
    "recogniser", "Bundles trained parts and their fusions into one model file.");
const Registration<RecogniseFrames> kRecogniseFrames(
    "recognise",
    "Runs an exported recogniser on test frames, as they are or as a poorer sensor would give them.");

}  // namespace
}  // namespace roomlab::stages
