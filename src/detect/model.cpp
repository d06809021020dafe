#include "roomlab/detect/model.hpp"

#include "detect/forest_votes.hpp"
#include "detect/window_features.hpp"
#include "roomlab/core/soundness.hpp"

namespace roomlab::detect {
namespace {

void check_gaussians(const Gaussians& gaussians) {
  constexpr double kLargest = 1e6;
  expect_sound(all_within(gaussians.means, -kLargest, kLargest) &&
                   all_within(gaussians.deviations, 1 / kLargest, kLargest) &&
                   std::abs(gaussians.correlation) < 1,
               "Gaussians");
}

}  // namespace

std::size_t feature_count(const Design& design, Detail detail, bool with_depth) {
  return design.features == Features::histograms ? features::HistogramLayout(design.histograms).size()
                                                 : channel_feature_families(detail, with_depth).size();
}

void Model::forget_folds() {
  training_frames.clear();
  for (Detector& detector : depth_detectors) detector.members.clear();
  for (Detector& detector : picture_detectors) detector.members.clear();
}

void Model::check() const {
  validate(design);
  if (depth_detectors.empty() && picture_detectors.empty()) {
    throw InputError("it has no detectors");
  }
  for (const bool with_depth : {true, false}) {
    const std::vector<Detector>& detectors = with_depth ? depth_detectors : picture_detectors;
    if (!detectors.empty() && detectors.size() != objects.size()) {
      throw InputError("it has {} detectors for {} objects", detectors.size(), objects.size());
    }
    const std::size_t coarse = feature_count(design, Detail::coarse, with_depth);
    const std::size_t fine = feature_count(design, Detail::fine, with_depth);
    const auto check_classifiers = [&](const Classifiers& classifiers) {
      const learn::Ensemble& scanner = classifiers.scanner;
      scanner.check(coarse);
      if (design.features == Features::histograms && !scanner.trees.empty() &&
          (scanner.depth != Forest::kDepth || scanner.stage_size != Forest::kTrees)) {
        throw InputError("its forests are malformed");
      }
      for (const learn::Ensemble& refiner : classifiers.refiners) refiner.check(coarse);
      classifiers.verifier.check(fine);
    };
    for (const Detector& detector : detectors) {
      expect_sound(all_finite(std::array{detector.lift, detector.slope, detector.intercept}), "calibrations");
      if (detector.gaussians) check_gaussians(*detector.gaussians);
      check_classifiers(detector.committee);
      for (const Classifiers& member : detector.members) check_classifiers(member);
    }
  }
}

}  // namespace roomlab::detect
