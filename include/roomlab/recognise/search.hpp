#pragma once

// Adaptive object search: run the detector that promises to tell most about the scene, and stop when
// none promises enough (Espinace et al., section 3.4).
//
//   detect::FrameDetector frame_detector(detectors, frame);
//   const SearchResult result = search.run(live(frame_detector));

#include <functional>
#include <span>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/scene/inference.hpp"

namespace roomlab::detect {
class FrameDetector;
}

namespace roomlab::recognise {

/// One frame's detectors, as the search sees them.
struct Detectors {
  std::function<std::vector<Detection>(int object)> run{};
  /// What running one would cost now, in any unit. It falls once shared channels are computed.
  std::function<double(int object)> cost{};
};

/// Really runs what is asked for, and nothing else. Costs are in operations.
Detectors live(detect::FrameDetector& detector);

struct SearchOptions {
  enum class Order {
    gain,           ///< The greatest expected information gain (Eq. 24).
    gain_per_cost,  ///< The same, divided by its cost relative to the mean.
    fixed,          ///< A control: one order for every frame.
    random,         ///< A control.
  };

  enum class Stop {
    gain,    ///< When no detector promises `threshold` bits. It suits a belief that is carried on.
    regret,  ///< When all the rest together would raise the chance of a right answer by less than that.
  };

  Order order = Order::gain_per_cost;
  Stop stop = Stop::gain;
  double threshold = 0.02;

  static SearchOptions paper() { return {.order = Order::gain}; }
  static OptionList::Names<Order> order_names();
  void describe(OptionList& list);
  void serialize(auto& archive) { archive(order, stop, threshold); }
};

/// What detectors cost, for searching recorded detections as if they were being found.
struct DetectorCosts {
  std::vector<double> own{};
  std::vector<double> channels{};  ///< What the channels of each would cost if it ran alone.

  void serialize(auto& archive) { archive(own, channels); }
};

/// Gives out recorded detections. The result refers to both arguments.
Detectors replay(std::span<const Detection> detections, const DetectorCosts& costs);

/// How to search, with what was learned for it from training frames.
struct SearchPlan {
  static constexpr auto kFileKind = "search_plan";
  static constexpr int kFileVersion = 1;

  SearchOptions options{};
  /// The final belief is the starting one and the objects' posterior, each to this power, multiplied.
  double start_weight = 1;
  double object_weight = 1;
  std::vector<int> fixed_order{};  ///< If empty, the objects' own.
  DetectorCosts costs{};

  void serialize(auto& archive) { archive(options, start_weight, object_weight, fixed_order, costs); }
};

/// What is known before the search of a frame begins.
struct SearchStart {
  std::vector<double> belief{};  ///< By scene. If empty, flat.
  scene::ObjectSet required{};   ///< Detectors to run first, whatever they promise.
  Seed seed{};                   ///< For the random order and for sampled inference.
};

struct SearchResult {
  struct Step {
    int object = 0;
    double promise = 0;  ///< What going on promised. A higher `threshold` would have stopped here.
    double cost = 0;
    std::vector<double> belief_before{};
  };

  std::vector<Step> steps{};
  scene::ObjectSet searched{};
  std::vector<Detection> detections{};
  std::vector<double> belief{};
};

/// It may be shared between threads.
class Search {
 public:
  Search(scene::Inference inference, SearchPlan plan);

  SearchResult run(const Detectors& detectors, const SearchStart& start = {}) const;

  /// The belief once these detectors have run and found these objects.
  std::vector<double> belief(const SearchStart& start, std::span<const Detection> detections,
                             const scene::ObjectSet& searched) const;

  /// The bits by which a detector is expected to lower the entropy of this belief (Eq. 23).
  double expected_gain(int object, std::span<const double> belief) const;

  /// How much likelier the answer would be to be right, if the detectors not yet searched were all run.
  double expected_regret(std::span<const double> belief, const scene::ObjectSet& searched) const;

  const scene::Inference& inference() const { return inference_; }
  const SearchPlan& plan() const { return plan_; }

 private:
  /// p(c | scene) of one detector: Eq. 25 before the sum over scenes.
  struct Forecast {
    std::vector<double> levels;
    double entropy = 0;
    std::vector<double> divergences;  ///< From each other scene's forecast, both ways added, in nats.
  };

  /// The gain of each detector that has not run, weighed by cost if the order says so; -1 for the others.
  std::vector<double> gains(const Detectors& detectors, const SearchResult& so_far) const;

  scene::Inference inference_;
  SearchPlan plan_;
  std::vector<std::vector<Forecast>> forecasts_;  ///< By object, then by scene.
};

}  // namespace roomlab::recognise
