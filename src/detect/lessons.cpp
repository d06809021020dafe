#include "detect/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "roomlab/core/unboxed.hpp"

namespace roomlab::detect {
namespace {

/// The training frames to learn from. If there are too many, the objects take turns to choose one that
/// shows them, so that a rare object keeps all its boxes. Frames without boxes fill what room is left.
std::vector<std::size_t> chosen_frames(const Dataset& dataset, std::size_t most, Random& random) {
  std::vector<std::size_t> frames;
  for (std::size_t i = 0; i < dataset.size(); ++i) {
    if (dataset.records[i].is_training()) frames.push_back(i);
  }
  if (frames.size() <= most) return frames;
  random.shuffle(frames);
  std::vector<std::size_t> turns(dataset.size(), frames.size());
  std::vector<std::size_t> met(dataset.objects.size());
  for (const std::size_t i : frames) {
    std::set<int> shown;
    for (const Annotation& annotation : dataset.records[i].annotations) {
      if (!annotation.ignored) shown.insert(annotation.object);
    }
    for (const int object : shown) turns[i] = std::min(turns[i], met[object]++);
  }
  std::ranges::stable_sort(frames, {}, [&](std::size_t i) { return turns[i]; });
  frames.resize(most);
  std::ranges::sort(frames);
  return frames;
}

/// Each frame's annotations, with all but `most` boxes of each object marked as ignored. The same seed
/// with a larger limit keeps the same boxes, and more.
std::vector<std::vector<Annotation>> rationed(const Dataset& dataset, std::span<const std::size_t> frames,
                                              std::optional<int> most, Random& random) {
  std::vector<std::vector<Annotation>> taught;
  for (const std::size_t i : frames) taught.push_back(dataset.records[i].annotations);
  if (!most) return taught;
  std::vector<Annotation*> boxes;
  for (std::vector<Annotation>& annotations : taught) {
    for (Annotation& annotation : annotations) {
      if (!annotation.ignored) boxes.push_back(&annotation);
    }
  }
  random.shuffle(boxes);
  std::vector<int> counts(dataset.objects.size());
  for (Annotation* annotation : boxes) annotation->ignored = ++counts[annotation->object] > *most;
  return taught;
}

/// Moves annotations from a frame to its view. What is left of a box may be too little to learn from.
void carry_over(std::vector<Annotation>& annotations, cv::Size frame, cv::Size view, bool mirror) {
  for (Annotation& annotation : annotations) {
    if (is_unboxed(annotation)) continue;
    auto& [object, box, ignored] = annotation;
    if (mirror) box.x = static_cast<float>(frame.width) - box.right();
    const Box scaled = rescaled(box, frame, view);
    const cv::Rect2f inside =
        cv::Rect2f(scaled.x, scaled.y, scaled.width, scaled.height) & cv::Rect2f({}, view);
    box = {inside.x, inside.y, inside.width, inside.height};
    ignored = ignored || std::min(box.width, box.height) < 4;
  }
}

/// How many frames' views fit in the memory that they may have.
std::size_t frames_kept(const TrainOptions& options) {
  constexpr std::size_t kViewsPerMegabyte = 4;
  return kViewsPerMegabyte * options.frame_memory / (options.mirror ? 2 : 1);
}

View lesson_view(const Frame& frame, Features features, DepthDetail detail, bool is_copy, Seed seed) {
  if (!is_copy) return make_view(frame, features, detail);
  // Photographers frame objects more tightly than a robot does, so their copies shrink further.
  const double least_zoom = frame.depth.empty() ? 0.4 : 0.75;
  return make_view(mirrored(frame), features, detail,
                   static_cast<float>(Random(seed).uniform(least_zoom, 1.1)));
}

}  // namespace

std::vector<Lesson> prepare_lessons(const Dataset& dataset, const TrainOptions& options, int folds, Seed seed,
                                    const Progress& progress) {
  Random random(seed.derive("frames"));
  const std::vector<std::size_t> frames = chosen_frames(dataset, options.max_frames, random);
  const auto taught = rationed(dataset, frames, options.positives, random);
  const Features features = options.design.features;
  const std::size_t copies = options.mirror ? 2 : 1;

  std::vector<Lesson> lessons(frames.size() * copies);
  const auto prepare = [&](std::size_t i) {
    const Record& record = dataset.records[frames[i]];
    const Frame frame = dataset.load(frames[i]);
    DepthDetail detail = features == Features::channels ? DepthDetail::channels : DepthDetail::distances;
    if (options.depth == DepthUse::ignored || !has_usable_depth(frame)) detail = DepthDetail::none;
    const Seed zoom = seed.derive("zoom", frames[i]);
    for (std::size_t copy = 0; copy < copies; ++copy) {
      const bool is_copy = copy > 0;
      View view = lesson_view(frame, features, detail, is_copy, zoom);
      Lesson& lesson = lessons[i * copies + copy];
      lesson = {{}, view.has_depth(), record.fold % folds, is_copy, record.annotations, taught[i]};
      if (i < frames_kept(options)) {
        lesson.view = [view] { return view; };
      } else {
        lesson.view = [=, &dataset, index = frames[i]] {
          return lesson_view(dataset.load(index), features, detail, is_copy, zoom);
        };
      }
      carry_over(lesson.annotations, frame.size(), view.size, is_copy);
      carry_over(lesson.taught, frame.size(), view.size, is_copy);
    }
  };
  parallel_for(frames.size(), prepare, progress);
  return lessons;
}

std::vector<Box> taught_boxes(const Lesson& lesson, int object) {
  std::vector<Box> boxes;
  for (const Annotation& annotation : lesson.taught) {
    if (annotation.object == object && !annotation.ignored) boxes.push_back(annotation.box);
  }
  return boxes;
}

}  // namespace roomlab::detect
