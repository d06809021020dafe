#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "detect/attention.hpp"
#include "detect/suppression.hpp"
#include "detect/window_features.hpp"
#include "roomlab/detect/detect.hpp"

namespace roomlab::detect {

/// One object's way through a search: who is looking, and what has been found and spent so far.
struct Quest {
  const Detector* detector = nullptr;
  const Classifiers* classifiers = nullptr;
  std::vector<Candidate> candidates{};
  Work work{};  ///< Without what detectors share.
};

/// The quest of a detector's committee, or of the member that did not see a fold.
Quest quest_of(const Detector& detector, int fold = -1);

/// The steps of detection on one view. Training runs them one at a time, to collect examples.
class Search {
 public:
  /// The design and the view must outlive it. `with_depth` says whether the trees read depth channels.
  Search(const Design& design, const View& view, bool with_depth, bool focus = true);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// All the steps below, in order.
  void run(std::span<Quest> quests, int max_detections);

  /// Finds each quest's best windows. Several quests are taken to be all there will be, and each grid's
  /// features are freed while the memory is still in the cache.
  void propose(std::span<Quest> quests);
  void refine(Quest& quest) const;
  void verify(Quest& quest) const;

  /// Every window in the detector's focus of attention.
  std::vector<Candidate> attended(const Detector& detector);
  /// The candidates' features, row by row. Call `prepare_to_describe` first.
  std::vector<std::uint8_t> describe(std::span<const Candidate> candidates, Detail detail, Work& work) const;
  void prepare_to_describe() { features_->prepare({}); }

  const std::vector<Grid>& grids() const { return grids_; }

 private:
  /// Where the cascade starts on each of a grid's windows, for a scanner with this unit.
  std::vector<learn::Sum> head_starts(std::size_t grid, const Detector& detector, float unit);
  void scan(std::size_t grid, Quest& quest);

  const Design& design_;
  const View& view_;
  bool with_depth_;
  bool focus_;
  std::array<std::size_t, 2> feature_counts_;  ///< By Detail.
  std::vector<Grid> grids_;
  std::unique_ptr<WindowFeatures> features_;
  std::optional<Rangefinder> rangefinder_;
  std::vector<GridMeasures> measures_;
};

/// The parts of a box's width and height by which its left, top, right and bottom must move to reach
/// another's. Refiners predict these.
std::array<float, 4> moves_between(const Box& from, const Box& to);

}  // namespace roomlab::detect
