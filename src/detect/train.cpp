#include "roomlab/detect/train.hpp"

#include <algorithm>
#include <cmath>

#include "detect/attention.hpp"
#include "detect/course.hpp"
#include "detect/window_features.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::detect {
namespace {

using GaussiansByObject = std::vector<std::optional<Gaussians>>;

/// The progress of a part of a job, which runs from `from` to `to` of the whole.
Progress part_of(const Progress& whole, double from, double to) {
  return [=](double done) {
    if (whole) whole(from + (to - from) * done);
  };
}

GaussiansByObject gaussians_from(std::span<const Lesson> lessons, std::size_t objects, bool logarithms) {
  std::vector<std::vector<Measures>> examples(objects);
  for (const Lesson& lesson : lessons) {
    if (lesson.is_copy || !lesson.has_depth) continue;
    const View view = lesson.view();
    const Rangefinder rangefinder(view, logarithms);
    for (const Annotation& annotation : lesson.taught) {
      if (!annotation.ignored) examples[annotation.object].push_back(rangefinder.measure(annotation.box));
    }
  }
  GaussiansByObject gaussians(objects);
  std::ranges::transform(examples, gaussians.begin(),
                         [&](const auto& own) { return fit_gaussians(own, logarithms); });
  return gaussians;
}

/// The same from another dataset, whose objects are matched by name.
GaussiansByObject borrowed_gaussians(const Dataset& measured, std::span<const std::string> objects,
                                     bool logarithms, Seed seed) {
  const std::vector<Lesson> lessons = prepare_lessons(measured, TrainOptions::paper(), 1, seed, {});
  const GaussiansByObject theirs = gaussians_from(lessons, measured.objects.size(), logarithms);
  GaussiansByObject ours;
  for (const std::string& object : objects) {
    const std::optional<int> found = find_label(measured.objects, object);
    ours.push_back(found ? theirs[*found] : std::nullopt);
  }
  if (std::ranges::none_of(ours, &std::optional<Gaussians>::has_value)) {
    throw InputError(
        "the frames given for the 3D Gaussians have no depth, or under three boxes of each object");
  }
  return ours;
}

/// How many detectors can be trained together before their examples take too much memory.
std::size_t class_size(const TrainOptions& options, bool with_depth) {
  constexpr std::size_t kMemory = 1700 << 20;
  const int scanned =
      options.positive_windows + (2 + options.mining_rounds * (options.folds - 1)) * options.negative_windows;
  const int verified = options.verifier_trees > 0
                           ? options.positive_windows + 5 * (options.folds - 1) * options.negative_windows
                           : 0;
  const std::size_t bytes =
      std::max(scanned, verified) * feature_count(options.design, Detail::fine, with_depth);
  return std::max<std::size_t>(kMemory / bytes, 1);
}

/// One set of detectors, and how each came out.
struct Outcome {
  std::vector<Detector> detectors;
  std::vector<Training::Summary> summaries;
};

Outcome train_set(std::span<const Lesson* const> lessons, const GaussiansByObject& gaussians, int folds,
                  const TrainOptions& options, bool with_depth, Seed seed, const Progress& progress) {
  const std::size_t objects = gaussians.size();
  Outcome outcome{std::vector<Detector>(objects), {objects, {0, std::nan("")}}};
  std::vector<Pupil> pupils;
  for (int object = 0; object < static_cast<int>(objects); ++object) {
    std::vector<Box> boxes;
    for (const Lesson* lesson : lessons) {
      const std::vector<Box> own = taught_boxes(*lesson, object);
      boxes.insert(boxes.end(), own.begin(), own.end());
      if (!lesson->is_copy) outcome.summaries[object].boxes += static_cast<int>(own.size());
    }
    if (outcome.summaries[object].boxes == 0) continue;
    outcome.detectors[object] = {options.learn_shapes ? shape_range_of(boxes) : ShapeRange{},
                                 gaussians[object], std::vector<Classifiers>(folds)};
    pupils.push_back({object, &outcome.detectors[object], &outcome.summaries[object]});
  }
  if (pupils.empty()) throw InputError("no training frame has a box of any of the objects");

  const std::size_t classes = (pupils.size() - 1) / class_size(options, with_depth) + 1;
  for (std::size_t i = 0; i < classes; ++i) {
    const std::size_t first = i * pupils.size() / classes;
    const std::size_t last = (i + 1) * pupils.size() / classes;
    const auto count = static_cast<double>(pupils.size());
    teach(std::span(pupils).subspan(first, last - first), lessons, options, with_depth, seed,
          part_of(progress, static_cast<double>(first) / count, static_cast<double>(last) / count));
  }
  return outcome;
}

}  // namespace

Training train_detectors(const Dataset& dataset, const TrainOptions& options, Seed seed,
                         const Progress& progress, const Dataset* measured) {
  options.check();
  const int folds = std::min(options.folds, dataset.fold_count());
  if (folds < 2)
    throw InputError("detectors are calibrated on held-out rooms, so they need at least two folds");

  constexpr double kPreparation = 0.12;
  std::vector<Lesson> lessons =
      prepare_lessons(dataset, options, folds, seed, part_of(progress, 0, kPreparation));
  std::vector<const Lesson*> all;
  std::vector<const Lesson*> deep;
  for (const Lesson& lesson : lessons) {
    all.push_back(&lesson);
    if (lesson.has_depth) deep.push_back(&lesson);
  }
  const bool has_cues = options.depth != DepthUse::ignored && !options.design.cues.empty();
  const bool has_channels = options.design.features == Features::channels;
  // Detectors that read depth learn from those frames alone, which only pays if they are most. The
  // Gaussians count as reading it: trees that met only windows in focus fail on all the others.
  const bool reads_depth = (has_channels || has_cues) && 2 * deep.size() > all.size();
  if (options.depth == DepthUse::required && 2 * deep.size() <= all.size()) {
    throw InputError("depth = \"required\", but most training frames have none");
  }
  const bool reads_pictures = !reads_depth || options.depth == DepthUse::optional;
  GaussiansByObject gaussians(dataset.objects.size());
  if (has_cues) {
    gaussians = measured != nullptr
                    ? borrowed_gaussians(*measured, dataset.objects, options.design.log_cues, seed)
                    : gaussians_from(lessons, dataset.objects.size(), options.design.log_cues);
  }

  Training training{.model = {.objects = dataset.objects, .design = options.design}};
  const double middle = !reads_depth ? kPreparation : reads_pictures ? 0.6 : 1;
  if (reads_depth) {
    auto [detectors, summaries] = train_set(deep, gaussians, folds, options, has_channels, seed,
                                            part_of(progress, kPreparation, middle));
    training.model.depth_detectors = std::move(detectors);
    training.depth_summaries = std::move(summaries);
    // The second set will only meet frames without depth, and must be trained for those.
    gaussians.assign(gaussians.size(), std::nullopt);
  }
  if (reads_pictures) {
    auto [detectors, summaries] =
        train_set(all, gaussians, folds, options, false, seed, part_of(progress, middle, 1));
    training.model.picture_detectors = std::move(detectors);
    training.picture_summaries = std::move(summaries);
  }
  for (const Record& record : dataset.records) {
    if (record.is_training()) training.model.training_frames.push_back(record.id);
  }
  std::ranges::sort(training.model.training_frames);
  return training;
}

}  // namespace roomlab::detect
