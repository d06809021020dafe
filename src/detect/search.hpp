#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "detect/attention.hpp"
#include "detect/suppression.hpp"
#include "detect/window_features.hpp"
#include "roomlab/core/seed.hpp"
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

  /// Finds each quest's best windows.
  void propose(std::span<Quest> quests);
  void refine(Quest& quest) const;
  void verify(Quest& quest) const;

  /// Whether each window is equally likely, or each size.
  enum class Spread { by_window, by_size };
  /// Up to `count` windows in the detector's focus of attention.
  std::vector<Candidate> random_windows(const Detector& detector, int count, Spread spread,
                                        Random& random) const;
  /// The candidates' features, row by row. Call `prepare_to_describe` first.
  std::vector<std::uint8_t> describe(std::span<const Candidate> candidates, Detail detail, Work& work) const;
  void prepare_to_describe() { features_->prepare({}); }

  const std::vector<Grid>& grids() const { return grids_; }

 private:
  /// Where the cascade starts on each of a grid's windows, for a scanner with this unit. The
  /// grid's measures are taken if they are needed and still empty.
  std::vector<learn::Sum> head_starts(const Grid& grid, GridMeasures& measures, const Detector& detector,
                                      float unit) const;
  /// Adds the windows that survive on some consecutive grids to the quest's candidates.
  void scan(std::size_t first_grid, std::size_t count, Quest& quest);
  void scan_grid_by_grid(std::span<Quest> quests);
  void scan_quest_by_quest(std::span<Quest> quests);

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
