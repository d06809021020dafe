#include "detect/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "roomlab/core/error.hpp"
#include "roomlab/learn/boosting.hpp"
#include "roomlab/learn/calibration.hpp"

namespace roomlab::detect {
namespace {

using learn::Ensemble;
using learn::GradientBoosting;

/// With channel features, the cascade is checked after this many trees.
constexpr int kTreesPerStage = 8;

std::vector<int> readable_features(Detail detail, const Fitting& fitting) {
  const TrainOptions& options = fitting.options;
  std::vector<int> readable(feature_count(options.design, detail, fitting.with_depth));
  std::iota(readable.begin(), readable.end(), 0);
  if (options.design.features == Features::histograms) return readable;
  const auto families = channel_feature_families(detail, fitting.with_depth);
  std::erase_if(readable, [&](int i) { return std::ranges::count(options.channels, families[i]) == 0; });
  if (readable.empty()) throw InputError("'channels' leaves nothing to read, as the frames have no depth");
  // There are few of these, but they tell much, so trees are offered them more often.
  for (std::size_t i = 0, count = readable.size(); i < count; ++i) {
    if (families[readable[i]] == features::Family::placement)
      readable.insert(readable.end(), 3, int{readable[i]});
  }
  return readable;
}

/// Trains one ensemble for each member, without the examples of its fold, and their mean for the committee.
void fit_members(Detector& detector, const Samples& samples, const auto& slot, const auto& target_of,
                 const auto& learner) {
  const std::vector<Ensemble> ensembles = parallel_map(detector.members.size(), [&](std::size_t fold) {
    learn::Targets targets;
    for (const Example& example : samples.examples) {
      targets.values.push_back(target_of(example));
      targets.weights.push_back(std::cmp_equal(example.fold, fold) ? 0 : 1);
    }
    return learner(targets, fold);
  });
  for (std::size_t fold = 0; fold < ensembles.size(); ++fold) slot(detector.members[fold]) = ensembles[fold];
  slot(detector.committee) = learn::mean_ensemble(ensembles);
}

void fit_scan_cascade(Ensemble& scanner, const Samples& samples, const learn::Columns& table,
                      double survival) {
  std::vector<learn::Sum> starts;
  for (const Example& example : samples.examples) {
    starts.push_back(example.is_typical ? cv::saturate_cast<learn::Sum>(example.window.prior / scanner.unit)
                                        : learn::kRejected);
  }
  learn::fit_cascade(scanner, table, std::move(starts), survival);
}

}  // namespace

void fit_scanners(Detector& detector, const Samples& samples, int rounds, const Fitting& fitting) {
  const TrainOptions& options = fitting.options;
  const learn::ByteTable table =
      samples.table(feature_count(options.design, Detail::coarse, fitting.with_depth));
  const learn::Columns columns = table.view();
  const auto learner = [&](const learn::Targets& targets, std::size_t fold) {
    const Seed seed = fitting.seed.derive("scanner", fold);
    if (options.design.features == Features::histograms) {
      return learn::boost_forests(columns, histogram_groups(options.design.histograms), targets,
                                  {.rounds = rounds,
                                   .candidates = options.candidates,
                                   .trees_per_forest = 4,
                                   .depth = 3,
                                   .rows_per_tree = 256},
                                  seed);
    }
    const GradientBoosting boosting{.trees = (rounds + kTreesPerStage - 1) / kTreesPerStage * kTreesPerStage,
                                    .depth = 3,
                                    .shrinkage = 0.3F,
                                    .damping = 10,
                                    .features_per_tree = 256};
    Ensemble scanner =
        learn::boost_trees(columns, readable_features(Detail::coarse, fitting), targets, boosting, seed);
    scanner.stage_size = kTreesPerStage;
    return scanner;
  };
  fit_members(
      detector, samples, [](Classifiers& classifiers) -> Ensemble& { return classifiers.scanner; },
      [](const Example& example) { return example.overlap > kMiss ? 1.0F : 0.0F; }, learner);
  for (Classifiers& member : detector.members)
    fit_scan_cascade(member.scanner, samples, columns, options.survival);
  fit_scan_cascade(detector.committee.scanner, samples, columns, options.survival);
}

void fit_refiners(Detector& detector, const Samples& samples, const Fitting& fitting) {
  const TrainOptions& options = fitting.options;
  const learn::ByteTable table =
      samples.table(feature_count(options.design, Detail::coarse, fitting.with_depth));
  const learn::Columns columns = table.view();
  const std::vector<int> readable = readable_features(Detail::coarse, fitting);
  const GradientBoosting boosting{.loss = GradientBoosting::Loss::huber,
                                  .trees = options.refiner_trees,
                                  .shrinkage = 0.15F,
                                  .damping = 20,
                                  .features_per_tree = 128};
  parallel_for(4, [&](std::size_t side) {
    fit_members(
        detector, samples, [&](Classifiers& classifiers) -> Ensemble& { return classifiers.refiners[side]; },
        [&](const Example& example) { return moves_between(example.window.box, example.truth)[side]; },
        [&](const learn::Targets& targets, std::size_t fold) {
          return learn::boost_trees(columns, readable, targets, boosting,
                                    fitting.seed.derive("refiner", 4 * fold + side));
        });
  });
}

void fit_verifiers(Detector& detector, const Samples& samples, int trees, const Fitting& fitting) {
  const learn::ByteTable table =
      samples.table(feature_count(fitting.options.design, Detail::fine, fitting.with_depth));
  const learn::Columns columns = table.view();
  const std::vector<int> readable = readable_features(Detail::fine, fitting);
  const GradientBoosting boosting{.trees = trees,
                                  .depth = 4,
                                  .shrinkage = 0.1F,
                                  .damping = 10,
                                  .features_per_tree = 96,
                                  .rows_per_tree = 1024};
  // Soft targets make a tight box outscore a loose one on the same object, so it wins the suppression.
  const auto quality = [lo = 0.35F, hi = 0.7F](const Example& example) {
    return std::clamp((example.overlap - lo) / (hi - lo), 0.0F, 1.0F);
  };
  fit_members(
      detector, samples, [](Classifiers& classifiers) -> Ensemble& { return classifiers.verifier; }, quality,
      [&](const learn::Targets& targets, std::size_t fold) {
        return learn::boost_trees(columns, readable, targets, boosting,
                                  fitting.seed.derive("verifier", fold));
      });
}

void fit_probabilities(Detector& detector, std::span<const evaluate::Retrieved> detections) {
  // One made-up detection of each kind keeps the fit sound when all the real ones are of the other.
  std::vector<evaluate::Retrieved> all{{-3, false}, {3, true}};
  all.insert(all.end(), detections.begin(), detections.end());
  learn::Matrix scores(all.size(), 2);
  std::vector<int> labels;
  for (std::size_t i = 0; i < all.size(); ++i) {
    scores.row(i)[1] = all[i].score;
    labels.push_back(all[i].relevant ? 1 : 0);
  }
  const learn::Calibration fit =
      learn::fit_calibration({&scores, 1}, labels, std::vector<float>(all.size(), 1));
  // A slope of zero would tie every detection.
  detector.slope = std::max(fit.weights[0], 0.01F);
  detector.intercept = fit.biases[1] - fit.biases[0];
}

}  // namespace roomlab::detect
