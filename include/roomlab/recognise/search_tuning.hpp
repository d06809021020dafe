#pragma once

// Planning a search from recorded detections. The order in which detectors run does not depend on
// where the search stops, so one exhaustive search of a frame tells what every threshold would do.

#include <optional>
#include <span>
#include <vector>

#include "roomlab/core/frame.hpp"
#include "roomlab/recognise/search.hpp"
#include "roomlab/scene/held_out.hpp"

namespace roomlab::detect {
struct Model;
}

namespace roomlab::recognise {

/// A labelled frame on which every detector has been run.
struct RecordedFrame {
  int scene = 0;
  int fold = -1;
  std::vector<Detection> detections{};
  SearchStart start{};
};

struct TuningOptions {
  SearchOptions search{.stop = SearchOptions::Stop::regret};
  std::optional<double> max_loss = 0.01;

  static TuningOptions paper() { return {SearchOptions::paper(), std::nullopt}; }
  void describe(OptionList& list);
};

/// What searching some frames with one threshold comes to. Scenes count equally in the rates.
struct OperatingPoint {
  double threshold = 0;
  double accuracy = 0;
  double agreement = 0;  ///< The share of answers that running every detector would not change.
  /// The accuracy that stopping early is expected to lose, by the belief that all detectors give.
  /// It needs no labels, and varies far less than a difference of accuracies.
  double expected_loss = 0;
  double detectors = 0;  ///< The mean number run.
  double cost = 0;       ///< As a share of the cost of running them all.
};

/// Exhaustive searches of many frames.
class SearchTraces {
 public:
  SearchTraces(const scene::ByFold<scene::Inference>& inference, SearchPlan plan,
               std::span<const RecordedFrame> frames);

  OperatingPoint at(double threshold) const;
  /// The points of thresholds from 0 up to one at which nothing runs.
  std::vector<OperatingPoint> curve() const;

 private:
  std::vector<SearchResult> traces_;
  std::vector<int> scenes_;
  std::vector<double> weights_;
};

/// Counts operations on one frame like those to be searched.
DetectorCosts measure_costs(const detect::Model& detectors, const Frame& frame);

/// Learns from training frames how far to trust the starting belief, the best fixed order, and,
/// if a loss is allowed, the highest threshold that keeps within it.
SearchPlan plan_search(const scene::ByFold<scene::Inference>& inference,
                       std::span<const RecordedFrame> frames, DetectorCosts costs,
                       const TuningOptions& options);

}  // namespace roomlab::recognise
