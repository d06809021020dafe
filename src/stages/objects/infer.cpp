#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/scene/held_out.hpp"
#include "stages/detections.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

using Posteriors = std::vector<std::vector<double>>;

struct InferScenes : Stage {
  Path detections;
  Path priors;
  Path errors;
  Path frames;
  Path scores;
  Path coverage;
  Path model;
  scene::InferenceOptions options;
  int execution = 1;

  void describe(Signature& signature) override {
    signature.input("detections", detections, kDetections, "What the detectors found.");
    signature.input("priors", priors, kPriors, "p(objects | scene).");
    signature.input("errors", errors, kErrorTables, "How far to believe the detectors.");
    signature.input("frames", frames, kCorpus, "The frames to label. Labelled training frames calibrate.");
    signature.output("scores", scores, kScores, "p(scene | frame); out of fold for training frames.");
    signature.output("coverage", coverage, kCoverage, "The frames in which something was detected.");
    signature.output("model", model, kSceneModel, "All that inference needs for a new frame.");
    signature.options.with_presets(options);
    signature.options.add("execution", execution,
                          "Another number gives other samples, and changes nothing else.");
    signature.metric("sharpness", "The power to which calibration raises the posterior.");
  }

  void prepare(Preparation& preparation) override {
    if (options.method == scene::InferenceOptions::Method::sampled) preparation.use_seed();
  }

  Posteriors posteriors_of(const std::vector<Record>& records, const DetectionSet& found,
                           const scene::ByFold<scene::Inference>& inference, const Context& context) const {
    const auto by_record = detections_in(records, found, inference.overall.objects());
    const auto infer = [&](std::size_t i) {
      return inference[records[i].fold].posterior(by_record[i],
                                                  context.seed.derive(records[i].id, execution));
    };
    return parallel_map(records.size(), infer, context.progress);
  }

  void run(Context& context) const override {
    const auto counted = load_model<scene::CountedReliability>(errors);
    const auto found = load_model<DetectionSet>(detections);
    const Dataset dataset = corpus::open_dataset(frames);
    scene::Model fitted{load_model<scene::Priors>(priors), counted.tables.overall, options};
    if (counted.scenes != fitted.priors.scenes || counted.objects != fitted.priors.objects) {
      throw InputError("the error tables were counted for other scenes or objects than the priors");
    }

    const std::vector<Record> training = labelled_records(dataset, Side::training, counted.scenes);
    std::vector<int> labels(training.size());
    std::ranges::transform(training, labels.begin(), &Record::scene);
    const auto so_far = [&] {
      return posteriors_of(training, found, scene::held_out(fitted, counted.tables), context);
    };
    if (options.balance) fitted.leaning = scene::mean_posterior(so_far(), labels);
    if (options.calibrate)
      fitted.sharpness = scene::fit_powers(std::vector<Posteriors>{so_far()}, labels).front();
    const scene::ByFold<scene::Inference> inference = scene::held_out(fitted, counted.tables);
    const Posteriors posteriors = posteriors_of(dataset.records, found, inference, context);

    ScoreTable table(record_ids(dataset.records), counted.scenes);
    ScoreTable answered(table.items, {"answered"});
    const auto by_record = detections_in(dataset.records, found, counted.objects);
    for (std::size_t i = 0; i < dataset.size(); ++i) {
      std::ranges::copy(posteriors[i], table.row(i).begin());
      answered.values[i] = inference.overall.sees_something(by_record[i]) ? 1 : 0;
    }
    save_model(scores, table);
    save_model(coverage, answered);
    save_model(model, fitted);
    context.findings.metrics["sharpness"] = fitted.sharpness;
  }
};

const Registration<InferScenes> kInferScenes(
    "infer", "Infers each frame's scene from its detections (Espinace et al., sections 3.1-3.3).");

}  // namespace
}  // namespace roomlab::stages
