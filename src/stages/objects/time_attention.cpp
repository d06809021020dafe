#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/processor_time.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct AttentionArm {
  double milliseconds = 0;
  double scored = 0;  ///< The share of windows that reach a classifier.
  double recall = 0;
  double map = 0;
};

struct TimeAttention : Stage {
  Path detectors;
  Path frames;
  Path truth;
  int max_frames = 200;

  void describe(Signature& signature) override {
    signature.nature = engine::Nature::timed;
    signature.input("detectors", detectors, kDetectors, "The detectors to time.");
    signature.input("frames", frames, kCorpus, "The pictures.");
    signature.input("truth", truth, kCorpus, "The boxes.");
    signature.options.add("max_frames", max_frames, "Test frames to use, evenly spaced.").at_least(1);
    signature.metric("time_saved", "The share of the detectors' time that the focus of attention saves.",
                     engine::MetricKind::time_ratio);
    signature.metric("recall_lost", "Mean recall without it, minus mean recall with it.");
    signature.metric("map_lost", "The same of mean average precision.");
  }

  static AttentionArm measure(const detect::Model& model, const FramesById& pictures,
                              const std::vector<Record>& records, bool focus) {
    AttentionArm arm;
    std::vector<std::vector<Detection>> found;
    for (const Record& record : records) {
      detect::FrameDetector detector(model, pictures.load(record.id), {.focus = focus});
      with_threads(1, [&] {
        arm.milliseconds += processor_milliseconds([&] { found.push_back(detector.detect_all()); });
      });
      arm.scored +=
          static_cast<double>(detector.work().scored) / static_cast<double>(detector.work().windows);
    }
    std::vector<double> recalls;
    std::vector<double> precisions;
    for (int object = 0; object < std::ssize(model.objects); ++object) {
      const evaluate::PrecisionRecall curve = evaluate::detection_curve(found, records, object);
      recalls.push_back(curve.final_recall());
      precisions.push_back(curve.interpolated_area());
    }
    const auto count = static_cast<double>(records.size());
    return {arm.milliseconds / count, arm.scored / count, evaluate::mean_of_defined(recalls),
            evaluate::mean_of_defined(precisions)};
  }

  void run(Context& context) const override {
    const auto model = load_model<detect::Model>(detectors);
    const FramesById pictures(corpus::open_dataset(frames));
    const std::vector<Record> records =
        evenly_spaced(boxed_records(corpus::open_dataset(truth), Side::test, model.objects), max_frames);
    const AttentionArm with = measure(model, pictures, records, true);
    const AttentionArm without = measure(model, pictures, records, false);

    context.findings.metrics = {{"time_saved", 1 - with.milliseconds / without.milliseconds},
                                {"recall_lost", without.recall - with.recall},
                                {"map_lost", without.map - with.map}};
    context.findings.tables = {
        {.name = "attention",
         .title = "The focus of attention",
         .note = fmt::format("The same detectors on {} test frames, on one thread.", records.size()),
         .header = {"windows", "share scored", "ms a frame", "recall", "mean AP"},
         .rows = {{"all", without.scored, without.milliseconds, without.recall, without.map},
                  {"plausible in 3D", with.scored, with.milliseconds, with.recall, with.map}}}};
  }
};

const Registration<TimeAttention> kTimeAttention(
    "time_attention",
    "Measures what discarding windows by their 3D properties saves and loses (section 4.1.2).");

}  // namespace
}  // namespace roomlab::stages
