#pragma once

// Average precision, of detections and of rankings.

#include <cstddef>
#include <span>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"

namespace roomlab::evaluate {

/// An item that was retrieved with some score, and whether it should have been.
struct Retrieved {
  float score = 0;
  bool relevant = false;
};

/// One point for each distinct score, from the highest down, so that the order of ties cannot matter.
struct PrecisionRecall {
  std::vector<double> recall{};
  std::vector<double> precision{};
  std::size_t positives = 0;  ///< What there was to find.

  /// The area under the curve's upper envelope, as in PASCAL VOC since 2010. NaN with no positives.
  double interpolated_area() const;
  /// The area under the curve itself, as in retrieval. NaN with no positives.
  double area() const;
  /// The recall with every retrieved item accepted. NaN with no positives.
  double final_recall() const;
};

PrecisionRecall precision_recall(std::vector<Retrieved> items, std::size_t positives);

/// Judges one frame's detections of one object. From the most probable down, each takes the free box
/// that it overlaps most, by at least `min_iou`. One that takes none is a false alarm, unless that share
/// of it lies in an ignored box: then it is left out, as COCO does with crowds.
std::vector<Retrieved> match_detections(std::span<const Detection> detections,
                                        std::span<const Annotation> truth, int object, float min_iou = 0.5F);

/// The curve of one object, where detections[i] were found in records[i]. Both number objects alike.
/// A detector's average precision is its `interpolated_area`.
PrecisionRecall detection_curve(std::span<const std::vector<Detection>> detections,
                                std::span<const Record> records, int object, float min_iou = 0.5F);

/// The mean of the values that are not NaN, such as the AP of the classes that occur. NaN if none is.
double mean_of_defined(std::span<const double> values);

}  // namespace roomlab::evaluate
