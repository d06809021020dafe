#include "roomlab/corpus/dataset.hpp"
#include "roomlab/detect/model.hpp"
#include "stages/detections.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"
#include "stages/search/recorded_search.hpp"

namespace roomlab::stages {
namespace {

struct PlanSearch : Stage {
  RecordedSearch recorded;
  Path detectors;
  Path train;
  Path plan;
  recognise::TuningOptions options;

  void describe(Signature& signature) override {
    recorded.describe(signature);
    signature.input("detectors", detectors, kDetectors, "Their costs are counted.");
    signature.input("train", train, kCorpus, "The frames to plan on.");
    signature.output("plan", plan, kSearchPlan, "The order, threshold and weights of the search.");
    signature.options.with_presets(options);
    signature.uses_seed = true;
    signature.metric("threshold", "The promise below which the search stops.");
    signature.metric("start_weight", "The power of the starting belief.");
    signature.metric("object_weight", "The power of the objects' posterior.");
  }

  void run(Context& context) const override {
    const scene::ByFold<scene::Inference> inference = recorded.inference();
    const auto trained = load_model<detect::Model>(detectors);
    expect_same_objects(trained.objects, inference.overall.objects());
    const Dataset dataset = corpus::open_dataset(train);
    const auto frames = recorded.frames(dataset, Side::training, inference.overall, context.seed);
    if (frames.empty() && options.max_loss) {
      throw InputError("max_loss needs training frames with scene labels; set it to [] and give threshold");
    }

    const recognise::SearchPlan planned = recognise::plan_search(
        inference, frames, recognise::measure_costs(trained, dataset.load(0)), options);
    save_model(plan, planned);
    context.findings.metrics = {{"threshold", planned.options.threshold},
                                {"start_weight", planned.start_weight},
                                {"object_weight", planned.object_weight}};
  }
};

const Registration<PlanSearch> kPlanSearch(
    "plan_search",
    "Chooses on training frames when adaptive search stops, and the best fixed order to test it against.");

}  // namespace
}  // namespace roomlab::stages
