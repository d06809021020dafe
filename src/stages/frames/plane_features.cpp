#include "roomlab/holistic/plane_features.hpp"

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "stages/frames/kinds.hpp"

namespace roomlab::stages {
namespace {

struct PlaneFeatures : Stage {
  holistic::PlaneFeatureOptions options;
  Path layouts;
  Path features;
  Path model;

  void describe(Signature& signature) override {
    signature.options.with_presets(options);
    signature.input("layouts", layouts, kLayouts, "From segment_planes.");
    signature.output("features", features, kFeatures, "A row for each frame.");
    signature.output("model", model, kDescriptor, "What a recogniser needs to describe new frames alike.");
  }

  void prepare(Preparation& /*preparation*/) override {
    if (options.features.empty()) throw InputError("features is empty; name at least one");
  }

  void run(Context& /*context*/) const override {
    const auto found = load_model<holistic::Layouts>(layouts);
    ScoreTable table(found.items, holistic::plane_feature_names(options));
    parallel_for(found.items.size(), [&](std::size_t i) {
      std::ranges::copy(holistic::plane_features(found.layouts[i], options), table.row(i).begin());
    });
    save_model(features, table);
    save_model(model, holistic::PlaneDescriptor{found.segmenter, options});
  }
};

const Registration<PlaneFeatures> kPlaneFeatures(
    "plane_features",
    "Describes each frame by histograms over its planar patches (Wachsmuth and Swadzba, section 4.2).");

}  // namespace
}  // namespace roomlab::stages
