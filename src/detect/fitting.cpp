#include "detect/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "detect/forest_votes.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/learn/boosting.hpp"

namespace roomlab::detect {
namespace {

using learn::Columns;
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

/// Calls fit(member's classifiers, its examples, their features, its seed) for each member, in parallel.
void for_each_member(Detector& detector, const Samples& samples, Detail detail, const Fitting& fitting,
                     const auto& fit) {
  const std::size_t width = feature_count(fitting.options.design, detail, fitting.with_depth);
  parallel_for(detector.members.size(), [&](std::size_t member) {
    const ExampleTable table = table_for(samples, static_cast<int>(member), width);
    fit(detector.members[member], table.examples, table.features.view(),
        fitting.seed.derive("member", member));
  });
}

Ensemble mean_of_members(const Detector& detector, const auto& part) {
  std::vector<Ensemble> parts(detector.members.size());
  std::ranges::transform(detector.members, parts.begin(), part);
  return learn::mean_ensemble(parts);
}

std::vector<float> targets_of(std::span<const Example> examples, const auto& target) {
  std::vector<float> targets(examples.size());
  std::ranges::transform(examples, targets.begin(), target);
  return targets;
}

Ensemble boost_scanner(const Columns& table, std::span<const float> targets, int rounds,
                       const Fitting& fitting, Seed seed) {
  const TrainOptions& options = fitting.options;
  if (options.design.features == Features::histograms) {
    return learn::boost_forests(table, histogram_groups(options.design.histograms), targets,
                                {.rounds = rounds,
                                 .candidates = options.candidates,
                                 .trees_per_forest = Forest::kTrees,
                                 .depth = Forest::kDepth,
                                 .rows_per_tree = 256},
                                seed);
  }
  const GradientBoosting boosting{.trees = (rounds + kTreesPerStage - 1) / kTreesPerStage * kTreesPerStage,
                                  .depth = 3,
                                  .shrinkage = 0.3F,
                                  .damping = 10,
                                  .features_per_tree = 256};
  Ensemble scanner =
      learn::boost_trees(table, readable_features(Detail::coarse, fitting), targets, boosting, seed);
  scanner.stage_size = kTreesPerStage;
  return scanner;
}

}  // namespace

void fit_scanners(Detector& detector, const Samples& samples, int rounds, const Fitting& fitting) {
  for_each_member(
      detector, samples, Detail::coarse, fitting,
      [&](Classifiers& member, std::span<const Example> examples, const Columns& table, Seed seed) {
        const auto targets = targets_of(
            examples, [](const Example& example) { return example.overlap > kMiss ? 1.0F : 0.0F; });
        member.scanner = boost_scanner(table, targets, rounds, fitting, seed);
      });
  detector.committee.scanner = mean_of_members(detector, &Classifiers::scanner);
}

void fit_cascades(Detector& detector, const Samples& typical, const Fitting& fitting) {
  const TrainOptions& options = fitting.options;
  const ExampleTable table =
      table_for(typical, std::nullopt, feature_count(options.design, Detail::coarse, fitting.with_depth));
  const auto fit = [&](Ensemble& scanner) {
    std::vector<learn::Sum> starts(table.examples.size());
    std::ranges::transform(table.examples, starts.begin(), [&](const Example& example) {
      return cv::saturate_cast<learn::Sum>(example.window.prior / scanner.unit);
    });
    learn::fit_cascade(scanner, table.features.view(), std::move(starts), options.survival);
  };
  for (Classifiers& member : detector.members) fit(member.scanner);
  fit(detector.committee.scanner);
}

void fit_refiners(Detector& detector, const Samples& samples, const Fitting& fitting) {
  const std::vector<int> readable = readable_features(Detail::coarse, fitting);
  const GradientBoosting boosting{.loss = GradientBoosting::Loss::huber,
                                  .trees = fitting.options.refiner_trees,
                                  .shrinkage = 0.15F,
                                  .damping = 20,
                                  .features_per_tree = 96};
  for_each_member(
      detector, samples, Detail::coarse, fitting,
      [&](Classifiers& member, std::span<const Example> examples, const Columns& table, Seed seed) {
        for (std::size_t side = 0; side < 4; ++side) {
          const auto moves = targets_of(examples, [&](const Example& example) {
            return moves_between(example.window.box, example.truth)[side];
          });
          member.refiners[side] =
              learn::boost_trees(table, readable, moves, boosting, seed.derive("side", side));
        }
      });
  for (std::size_t side = 0; side < 4; ++side) {
    detector.committee.refiners[side] =
        mean_of_members(detector, [&](const Classifiers& member) { return member.refiners[side]; });
  }
}

void fit_verifiers(Detector& detector, const Samples& samples, const Fitting& fitting) {
  const std::vector<int> readable = readable_features(Detail::fine, fitting);
  const GradientBoosting boosting{.trees = fitting.options.verifier_trees,
                                  .depth = 4,
                                  .shrinkage = 0.1F,
                                  .damping = 30,
                                  .features_per_tree = 32,
                                  .rows_per_tree = 1024};
  // Soft targets make a tight box outscore a loose one on the same object, so it wins the suppression.
  const auto quality = [](const Example& example) {
    constexpr float kLoose = 0.35F;
    constexpr float kTight = 0.7F;
    return std::clamp((example.overlap - kLoose) / (kTight - kLoose), 0.0F, 1.0F);
  };
  for_each_member(
      detector, samples, Detail::fine, fitting,
      [&](Classifiers& member, std::span<const Example> examples, const Columns& table, Seed seed) {
        member.verifier = learn::boost_trees(table, readable, targets_of(examples, quality), boosting,
                                             seed.derive("verifier"));
      });
  detector.committee.verifier = mean_of_members(detector, &Classifiers::verifier);
}

}  // namespace roomlab::detect
