#include "roomlab/evaluate/precision.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>

namespace roomlab::evaluate {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

double area_under_steps(std::span<const double> recall, std::span<const double> precision) {
  double area = 0;
  for (std::size_t i = 0; i < recall.size(); ++i) {
    area += (recall[i] - (i > 0 ? recall[i - 1] : 0)) * precision[i];
  }
  return area;
}

}  // namespace

double PrecisionRecall::area() const {
  return positives > 0 ? area_under_steps(recall, precision) : kUndefined;
}

double PrecisionRecall::interpolated_area() const {
  std::vector<double> envelope = precision;
  for (std::size_t i = envelope.size(); i > 1; --i) {
    envelope[i - 2] = std::max(envelope[i - 2], envelope[i - 1]);
  }
  return positives > 0 ? area_under_steps(recall, envelope) : kUndefined;
}

double PrecisionRecall::final_recall() const {
  if (positives == 0) return kUndefined;
  return recall.empty() ? 0 : recall.back();
}

PrecisionRecall precision_recall(std::vector<Retrieved> items, std::size_t positives) {
  PrecisionRecall curve{.positives = positives};
  if (positives == 0) return curve;
  std::ranges::sort(items, std::greater{}, &Retrieved::score);
  double found = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    found += items[i].relevant ? 1 : 0;
    if (i + 1 < items.size() && items[i + 1].score == items[i].score) continue;
    curve.recall.push_back(found / static_cast<double>(positives));
    curve.precision.push_back(found / static_cast<double>(i + 1));
  }
  return curve;
}

std::vector<Retrieved> match_detections(std::span<const Detection> detections,
                                        std::span<const Annotation> truth, int object, float min_iou) {
  std::vector<Detection> ranked;
  std::ranges::copy_if(detections, std::back_inserter(ranked),
                       [&](const Detection& detection) { return detection.object == object; });
  std::ranges::stable_sort(ranked, std::greater{}, &Detection::probability);

  std::vector<Box> unclaimed;
  std::vector<Box> ignored;
  for (const Annotation& annotation : truth) {
    if (annotation.object == object) (annotation.ignored ? ignored : unclaimed).push_back(annotation.box);
  }

  std::vector<Retrieved> judged;
  for (const Detection& detection : ranked) {
    const auto overlap = [&](const Box& box) { return iou(detection.box, box); };
    const auto excuses = [&](const Box& box) {
      return intersection_area(detection.box, box) >= min_iou * detection.box.area();
    };
    const auto nearest = std::ranges::max_element(unclaimed, {}, overlap);
    if (nearest != unclaimed.end() && overlap(*nearest) >= min_iou) {
      unclaimed.erase(nearest);
      judged.push_back({detection.probability, true});
    } else if (std::ranges::none_of(ignored, excuses)) {
      judged.push_back({detection.probability, false});
    }
  }
  return judged;
}

PrecisionRecall detection_curve(std::span<const std::vector<Detection>> detections,
                                std::span<const Record> records, int object, float min_iou) {
  std::vector<Retrieved> judged;
  std::size_t positives = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::vector<Annotation>& truth = records[i].annotations;
    std::ranges::copy(match_detections(detections[i], truth, object, min_iou), std::back_inserter(judged));
    positives +=
        std::ranges::count_if(truth, [&](const Annotation& a) { return a.object == object && !a.ignored; });
  }
  return precision_recall(std::move(judged), positives);
}

double mean_of_defined(std::span<const double> values) {
  double sum = 0;
  int count = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? sum / count : kUndefined;
}

}  // namespace roomlab::evaluate
