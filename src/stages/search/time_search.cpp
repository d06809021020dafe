#include "roomlab/core/argmax.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/geometry/floor.hpp"
#include "roomlab/holistic/descriptors.hpp"
#include "roomlab/learn/classifier.hpp"
#include "roomlab/recognise/search.hpp"
#include "stages/detections.hpp"
#include "stages/frames/kinds.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/processor_time.hpp"
#include "stages/records.hpp"
#include "stages/search/speedup_report.hpp"

namespace roomlab::stages {
namespace {

using StartingBelief = std::function<std::vector<double>(const Frame&)>;

struct TimedArms {
  detect::Model detectors;
  recognise::Search search;
  recognise::Search exhaustive;
  StartingBelief starting_belief;

  TimedFrame run(Frame frame, Seed seed, bool full_first) const {
    TimedFrame timed;
    recognise::SearchStart start{.seed = seed};
    timed.start = processor_milliseconds([&] {
      frame.floor = geometry::estimate_floor(frame);
      start.belief = starting_belief(frame);
    });
    // Whichever arm goes second finds the frame in the processor's cache, so they take turns.
    if (full_first) run_full(frame, start, timed);
    run_adaptive(frame, start, timed);
    if (!full_first) run_full(frame, start, timed);
    return timed;
  }

  void run_full(const Frame& frame, const recognise::SearchStart& start, TimedFrame& timed) const {
    std::vector<Detection> found;
    timed.full = processor_milliseconds([&] {
      found = detect::FrameDetector(detectors, frame).detect_all();
      timed.full_answer = argmax(search.belief(start, found, scene::first_objects(detectors.objects.size())));
    });
    timed.seen = search.inference().sees_something(found);
    timed.longest_planning =
        processor_milliseconds([&] { exhaustive.run(recognise::replay(found, search.plan().costs), start); });
  }

  void run_adaptive(const Frame& frame, const recognise::SearchStart& start, TimedFrame& timed) const {
    timed.adaptive = processor_milliseconds([&] {
      detect::FrameDetector detector(detectors, frame);
      recognise::Detectors clocked = recognise::live(detector);
      clocked.run = [&](int object) {
        std::vector<Detection> found;
        timed.planning -= processor_milliseconds([&] { found = detector.detect(object); });
        ++timed.detectors;
        return found;
      };
      const double searching =
          processor_milliseconds([&] { timed.adaptive_answer = argmax(search.run(clocked, start).belief); });
      timed.planning += searching;
    });
  }
};

struct TimeSearch : Stage {
  Path detectors;
  Path model;
  Path plan;
  Path frames;
  Path truth;
  Path descriptor;
  Path classifier;
  std::optional<int> max_frames;

  void describe(Signature& signature) override {
    using engine::MetricKind;
    signature.nature = engine::Nature::timed;
    signature.uses_seed = true;
    signature.input("detectors", detectors, kDetectors, "The detectors.");
    signature.input("model", model, kSceneModel, "The inference.");
    signature.input("plan", plan, kSearchPlan, "The search.");
    signature.input("frames", frames, kCorpus, "The pictures.");
    signature.input("truth", truth, kCorpus, "The labels.");
    signature.optional_input("descriptor", descriptor, kDescriptor,
                             "A surface histogram, for the starting belief.");
    signature.optional_input("classifier", classifier, kClassifier,
                             "Its classifier. Without it, the start is flat.");
    signature.options.add("max_frames", max_frames, "Test frames to use, evenly spaced; all if not set.")
        .at_least(1);
    signature.metric("detectors", "All detectors, over those run.");
    signature.metric("time", "The time with all detectors, over that with the search.",
                     MetricKind::time_ratio);
    signature.metric("found", "The same over frames in which something is detected.", MetricKind::time_ratio);
    signature.metric("found.*", "The same for one scene, as in the paper's Table 3.", MetricKind::time_ratio);
    signature.metric("nothing_found", "The same over frames in which nothing is.", MetricKind::time_ratio);
    signature.metric("worst_case", "The same if the search had to run every detector.",
                     MetricKind::time_ratio);
    signature.metric("planning_ms", "Choosing detectors and updating the belief, a frame.", MetricKind::time);
    signature.metric("full_accuracy", "Mean class accuracy with all detectors.");
    signature.metric("accuracy", "Mean class accuracy with the search.");
    signature.metric("loss", "The first minus the second.");
  }

  StartingBelief starting_belief(const std::vector<std::string>& scenes) const {
    if (classifier.empty()) return [](const Frame&) { return std::vector<double>{}; };
    if (descriptor.empty()) throw InputError("a starting belief needs a descriptor as well as a classifier");
    auto judge = load_model<learn::Classifier>(classifier);
    if (judge.classes != scenes) throw InputError("the starting belief is over other scenes than the priors");
    return [histogram = load_model<holistic::SurfaceHistogram>(descriptor),
            judge = std::move(judge)](const Frame& frame) {
      const learn::Matrix belief = judge.probabilities(std::vector{learn::Matrix(histogram(frame))});
      return std::vector<double>(belief.values.begin(), belief.values.end());
    };
  }

  void run(Context& context) const override {
    const scene::Inference inference(load_model<scene::Model>(model));
    const auto planned = load_model<recognise::SearchPlan>(plan);
    recognise::SearchPlan never_stopping = planned;
    never_stopping.options.threshold = 0;
    const TimedArms arms{load_model<detect::Model>(detectors),
                         {inference, planned},
                         {inference, never_stopping},
                         starting_belief(inference.scenes())};
    expect_same_objects(arms.detectors.objects, inference.objects());

    const FramesById pictures(corpus::open_dataset(frames));
    std::vector<Record> records =
        labelled_records(corpus::open_dataset(truth), Side::test, inference.scenes());
    if (max_frames) records = evenly_spaced(records, *max_frames);
    std::vector<TimedFrame> timed;
    with_threads(1, [&] {
      for (const Record& record : records) {
        timed.push_back(
            arms.run(pictures.load(record.id), context.seed.derive(record.id), timed.size() % 2 == 0));
        timed.back().truth = record.scene;
        if (context.progress)
          context.progress(static_cast<double>(timed.size()) / static_cast<double>(records.size()));
      }
    });
    report_speedup(timed, inference, context.findings);
  }
};

const Registration<TimeSearch> kTimeSearch(
    "time_search", "Times adaptive search against running every detector (Espinace et al., Table 3).");

}  // namespace
}  // namespace roomlab::stages
