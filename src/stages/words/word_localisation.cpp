#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "stages/detections.hpp"
#include "stages/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

/// For each noun that a picture has boxes of, 1 or 0.
struct WordPlacings {
  std::vector<double> right;
  std::vector<double> right_in_groups;
  std::vector<double> whole_right_in_groups;
};

Box around_all_objects(const Record& record) {
  cv::Rect2f all;
  for (const Annotation& object : record.annotations) {
    all |= cv::Rect2f(object.box.x, object.box.y, object.box.width, object.box.height);
  }
  return {all.x, all.y, all.width, all.height};
}

struct WordLocalisation : Stage {
  Path places;
  Path truth;
  float min_iou = 0.5F;

  void describe(Signature& signature) override {
    signature.input("places", places, kDetections, "A box for each word in each picture.");
    signature.input("truth", truth, kCorpus, "The true boxes, labelled with nouns.");
    signature.options.add("min_iou", min_iou, "The overlap at which a box is right.").within(0.01, 1);
    signature.metric("all",
                     "The share of the test pictures' nouns whose box overlaps an object of that name.");
    signature.metric("groups", "The same over pictures of several objects.");
    signature.metric("whole_groups", "What one box around all of a picture's objects would score on those.");
    signature.metric("cv_groups", "`groups` on training pictures, out of fold.");
  }

  WordPlacings judge(const DetectionSet& found, const Dataset& labels, Side side) const {
    const std::vector<Record> records = boxed_records(labels, side, found.objects);
    const auto by_record = detections_in(records, found, found.objects);
    WordPlacings placings;
    for (std::size_t i = 0; i < records.size(); ++i) {
      const std::vector<Annotation>& objects = records[i].annotations;
      for (const Detection& word : by_record[i]) {
        if (std::ranges::count(objects, word.object, &Annotation::object) == 0) continue;
        const auto is_right = [&](const Box& box) {
          return std::ranges::any_of(objects, [&](const Annotation& object) {
            return object.object == word.object && iou(object.box, box) >= min_iou;
          });
        };
        placings.right.push_back(is_right(word.box));
        if (objects.size() == 1) continue;
        placings.right_in_groups.push_back(is_right(word.box));
        placings.whole_right_in_groups.push_back(is_right(around_all_objects(records[i])));
      }
    }
    return placings;
  }

  void run(Context& context) const override {
    const auto found = load_model<DetectionSet>(places);
    const Dataset labels = corpus::open_dataset(truth);
    const WordPlacings test = judge(found, labels, Side::test);
    if (std::ranges::all_of(labels.records,
                            [](const Record& record) { return record.annotations.empty(); })) {
      throw InputError(
          "the corpus has no boxes, so there is no telling whether a word is in the right place");
    }
    context.findings.metrics = {
        {"all", evaluate::mean_of_defined(test.right)},
        {"groups", evaluate::mean_of_defined(test.right_in_groups)},
        {"whole_groups", evaluate::mean_of_defined(test.whole_right_in_groups)},
        {"cv_groups", evaluate::mean_of_defined(judge(found, labels, Side::training).right_in_groups)}};
  }
};

const Registration<WordLocalisation> kWordLocalisation(
    "word_localisation", "Scores where a word model puts the nouns that pictures have.");

}  // namespace
}  // namespace roomlab::stages
