#pragma once

// Following a robot from frame to frame (Espinace et al., section 5.2).

#include <deque>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/recognise/search.hpp"

namespace roomlab::recognise {

struct SequenceOptions {
  enum class Rule {
    filter,       ///< A Bayes filter over the scene.
    persistence,  ///< The paper's: only objects seen in most recent frames count.
  };

  Rule rule = Rule::filter;
  double switch_chance = 0.01;
  double frame_weight = 0.5;
  double empty_weight = 0.2;
  double min_confidence = 0.5;
  int sightings = 8;
  int window = 10;

  static SequenceOptions paper() { return {.rule = Rule::persistence}; }
  void describe(OptionList& list);
};

struct PlaceEstimate {
  std::vector<double> belief{};  ///< By scene.
  bool defined = false;          ///< If not, the robot should say that it does not know.
  SearchResult search{};         ///< What was run and found in this frame.
};

/// Give it a sequence's frames in order. Each search starts from what the frames before it showed.
class PlaceTracker {
 public:
  /// Throws InputError if more sightings are asked for than the window has frames.
  PlaceTracker(scene::Inference inference, SearchPlan plan, const SequenceOptions& options = {});

  PlaceEstimate update(const Detectors& detectors, Seed seed = {});

 private:
  PlaceEstimate filter(const Detectors& detectors, Seed seed) const;
  PlaceEstimate persist(const Detectors& detectors, Seed seed);

  SequenceOptions options_;
  Search search_;
  std::vector<double> belief_;
  std::deque<std::vector<Detection>> recent_;  ///< What each frame of the window saw, the latest first.
};

}  // namespace roomlab::recognise
