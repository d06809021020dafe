#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/merge.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "stages/curves.hpp"
#include "stages/detections.hpp"
#include "stages/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct AveragePrecision : Stage {
  Path detections;
  Path truth;
  float min_iou = 0.5F;

  void describe(Signature& signature) override {
    signature.input("detections", detections, kDetections, "What the detectors found.");
    signature.input("truth", truth, kCorpus, "The boxes.");
    signature.options.add("min_iou", min_iou, "The overlap at which a detection is right.").within(0.01, 1);
    signature.metric("map", "Mean average precision on test frames, over the objects that occur in them.");
    signature.metric("cv_map", "The same on training frames, out of fold. Choose settings by this.");
    signature.metric("recall", "The mean share of test boxes that any detection finds, however weak.");
    signature.metric("ap.*", "One object's average precision on test frames.");
  }

  /// A curve for each of the detectors' objects.
  std::vector<evaluate::PrecisionRecall> curves(const DetectionSet& found, const Dataset& labels,
                                                Side side) const {
    const std::vector<Record> records = boxed_records(labels, side, found.objects);
    const std::vector<std::vector<Detection>> by_record = detections_in(records, found, found.objects);
    return parallel_map(found.objects.size(), [&](std::size_t object) {
      return evaluate::detection_curve(by_record, records, static_cast<int>(object), min_iou);
    });
  }

  void run(Context& context) const override {
    const auto found = load_model<DetectionSet>(detections);
    const Dataset labels = corpus::open_for_detectors(truth);
    const std::vector<evaluate::PrecisionRecall> test = curves(found, labels, Side::test);
    const std::vector<evaluate::PrecisionRecall> training = curves(found, labels, Side::training);

    Table table{.name = "average_precision",
                .title = fmt::format("Average precision at IoU {}", min_iou),
                .style = Table::Style::detail,
                .header = {"object", "test boxes", "AP", "recall", "training boxes", "AP out of fold"}};
    Plot plot{.title = "Precision and recall on test frames", .x_label = "recall", .y_label = "precision"};
    Findings& findings = context.findings;
    std::vector<double> precisions;
    std::vector<double> held_out;
    std::vector<double> recalls;
    for (std::size_t s = 0; s < found.objects.size(); ++s) {
      const std::string& name = found.objects[s];
      precisions.push_back(test[s].interpolated_area());
      held_out.push_back(training[s].interpolated_area());
      recalls.push_back(test[s].final_recall());
      findings.metrics["ap." + label_key(name)] = precisions.back();
      table.rows.push_back({name, static_cast<std::int64_t>(test[s].positives), precisions.back(),
                            recalls.back(), static_cast<std::int64_t>(training[s].positives),
                            held_out.back()});
      plot.series.push_back(curve_series(name, test[s]));
      if (test[s].positives == 0) {
        findings.warnings.push_back(fmt::format("no test frame has a '{}'; mean AP leaves it out", name));
      }
    }
    const double map = findings.metrics["map"] = evaluate::mean_of_defined(precisions);
    const double recall = findings.metrics["recall"] = evaluate::mean_of_defined(recalls);
    const double cv_map = findings.metrics["cv_map"] = evaluate::mean_of_defined(held_out);
    table.rows.push_back({"mean", "", map, recall, "", cv_map});
    findings.tables = {table};
    findings.plots = {plot};
  }
};

const Registration<AveragePrecision> kAveragePrecision(
    "average_precision", "Scores detectors against true boxes, with precision-recall curves.");

}  // namespace
}  // namespace roomlab::stages
