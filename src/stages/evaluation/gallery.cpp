#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/draw/draw.hpp"
#include "stages/detections.hpp"
#include "stages/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct FrameGallery : Stage {
  Path scores;
  Path detections;
  Path frames;
  Path truth;
  int pictures = 10;
  float min_probability = 0.3F;

  void describe(Signature& signature) override {
    signature.input("scores", scores, kScores, "The posteriors.");
    signature.optional_input("detections", detections, kDetections, "The boxes to draw.");
    signature.input("frames", frames, kCorpus, "The pictures.");
    signature.input("truth", truth, kCorpus, "The labels.");
    signature.options.add("pictures", pictures, "How many right frames to show, and how many wrong.")
        .within(0, 500);
    signature.options.add("min_probability", min_probability, "The weakest detection drawn.").within(0, 1);
  }

  void run(Context& context) const override {
    const auto all_scores = load_model<ScoreTable>(scores);
    const std::vector<std::string>& scenes = all_scores.columns;
    std::vector<Record> records = labelled_records(corpus::open_dataset(truth), Side::test, scenes);
    std::ranges::stable_sort(records, {}, &Record::scene);
    const ScoreTable tested = all_scores.select(record_ids(records));
    const FramesById dataset(corpus::open_dataset(frames));
    const DetectionSet found = detections.empty() ? DetectionSet{} : load_model<DetectionSet>(detections);

    const auto picture_of = [&](std::size_t i) {
      const Record& record = records[i];
      cv::Mat3b image = draw::picture_of(dataset.load(record.id));
      if (!detections.empty()) {
        image = draw::with_detections(image, detections_in({record}, found, found.objects).front(),
                                      found.objects, min_probability);
      }
      Picture picture{draw::to_jpeg(image), fmt::format("{}: {}", record.id, scenes[record.scene])};
      if (tested.best(i) != record.scene) picture.caption += ", taken for " + scenes[tested.best(i)];
      for (std::size_t c = 0; c < scenes.size(); ++c) picture.bars.emplace_back(scenes[c], tested.row(i)[c]);
      return picture;
    };

    for (const bool right : {true, false}) {
      std::vector<std::size_t> candidates;
      for (std::size_t i = 0; i < records.size(); ++i) {
        if ((tested.best(i) == records[i].scene) == right) candidates.push_back(i);
      }
      const std::vector<std::size_t> shown = evenly_spaced(candidates, pictures);
      if (shown.empty()) continue;
      context.findings.galleries.push_back(
          {right ? "Right answers" : "Wrong answers",
           fmt::format("{} of {} test frames, evenly spaced.", shown.size(), candidates.size()),
           parallel_map(shown.size(), [&](std::size_t i) { return picture_of(shown[i]); })});
    }
  }
};

const Registration<FrameGallery> kFrameGallery(
    "gallery", "Shows right and wrong test frames in the report, with their boxes and posteriors.");

}  // namespace
}  // namespace roomlab::stages
