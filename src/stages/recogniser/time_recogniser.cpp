#include "roomlab/corpus/dataset.hpp"
#include "roomlab/recognise/recogniser.hpp"
#include "stages/processor_time.hpp"
#include "stages/recogniser/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct TimeRecogniser : Stage {
  Path model;
  Path frames;
  int max_frames = 50;

  void describe(Signature& signature) override {
    signature.nature = engine::Nature::timed;
    signature.input("model", model, kRecogniser, "An exported recogniser.");
    signature.input("frames", frames, kCorpus, "The pictures.");
    signature.options.add("max_frames", max_frames, "Frames to use, evenly spaced.").at_least(1);
    signature.metric("seconds_a_frame", "Processor time from a decoded frame to its posterior.",
                     engine::MetricKind::time);
  }

  void run(Context& context) const override {
    const recognise::Recogniser recogniser(model);
    const Dataset dataset = corpus::open_dataset(frames);
    const std::vector<std::size_t> sample = even_steps(dataset.size(), max_frames);
    double milliseconds = 0;
    for (const std::size_t i : sample) {
      const Frame frame = dataset.load(i);
      with_threads(1, [&] { milliseconds += processor_milliseconds([&] { recogniser(frame); }); });
    }
    context.findings.metrics["seconds_a_frame"] = milliseconds / 1000 / static_cast<double>(sample.size());
  }
};

const Registration<TimeRecogniser> kTimeRecogniser("time_recogniser",
                                                   "Measures what a frame costs an exported recogniser.");

}  // namespace
}  // namespace roomlab::stages
