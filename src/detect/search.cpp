#include "detect/search.hpp"

#include <algorithm>

#include "roomlab/core/parallel.hpp"

namespace roomlab::detect {
namespace {

using learn::kRejected;
using learn::Sum;

std::vector<float> outputs_of(const learn::Ensemble& ensemble, const learn::Columns& table, Work& work) {
  const std::size_t blocks = learn::whole_blocks(table.rows) / learn::kRowBlock;
  work.operations += static_cast<std::int64_t>(blocks * ensemble.trees.size()) * (3 << ensemble.depth);
  return learn::predict(ensemble, table);
}

/// The inverse of moves_between, for a box that must stay on the picture.
Box moved(const Box& box, const std::array<float, 4>& moves, cv::Size2f picture) {
  constexpr float kLeastSide = 4;
  const float left = std::clamp(box.x + moves[0] * box.width, 0.0F, picture.width - kLeastSide);
  const float top = std::clamp(box.y + moves[1] * box.height, 0.0F, picture.height - kLeastSide);
  const float right = std::clamp(box.right() + moves[2] * box.width, left + kLeastSide, picture.width);
  const float bottom = std::clamp(box.bottom() + moves[3] * box.height, top + kLeastSide, picture.height);
  return {left, top, right - left, bottom - top};
}

}  // namespace

std::array<float, 4> moves_between(const Box& from, const Box& to) {
  return {(to.x - from.x) / from.width, (to.y - from.y) / from.height,
          (to.right() - from.right()) / from.width, (to.bottom() - from.bottom()) / from.height};
}

Quest quest_of(const Detector& detector, int fold) {
  const bool held_out = fold >= 0 && !detector.members.empty();
  return {&detector, held_out ? &detector.members[fold % detector.members.size()] : &detector.committee};
}

Search::Search(const Design& design, const View& view, bool with_depth, bool focus)
    : design_(design),
      view_(view),
      with_depth_(with_depth),
      focus_(focus),
      feature_counts_{feature_count(design, Detail::coarse, with_depth),
                      feature_count(design, Detail::fine, with_depth)},
      grids_(window_grids(view.size, design)),
      features_(design.features == Features::histograms ? histogram_features(view, grids_, design.histograms)
                                                        : channel_features(view, grids_, with_depth)),
      measures_(grids_.size()) {
  if (view.has_depth()) rangefinder_.emplace(view);
}

void Search::run(std::span<Quest> quests, int max_detections) {
  propose(quests);
  const auto looks_again = [](const Quest& quest) {
    return !quest.classifiers->verifier.trees.empty() || !quest.classifiers->refiners[0].trees.empty();
  };
  if (std::ranges::any_of(quests, looks_again)) prepare_to_describe();
  parallel_for(quests.size(), [&](std::size_t i) {
    Quest& quest = quests[i];
    refine(quest);
    verify(quest);
    quest.candidates = suppress(std::move(quest.candidates), design_.overlap, max_detections, design_.voting);
  });
}

void Search::propose(std::span<Quest> quests) {
  std::vector<const learn::Ensemble*> scanners;
  for (const Quest& quest : quests) scanners.push_back(&quest.classifiers->scanner);
  features_->prepare(scanners);

  const auto by_grid = parallel_map(grids_.size(), [&](std::size_t grid) {
    std::vector<Quest> parts;
    for (const Quest& quest : quests) scan(grid, parts.emplace_back(quest.detector, quest.classifiers));
    if (quests.size() > 1) {
      features_->release(grid);
      measures_[grid] = {};
    }
    return parts;
  });
  parallel_for(quests.size(), [&](std::size_t i) {
    std::vector<Candidate>& candidates = quests[i].candidates;
    candidates.clear();
    for (const std::vector<Quest>& parts : by_grid) {
      candidates.insert(candidates.end(), parts[i].candidates.begin(), parts[i].candidates.end());
      quests[i].work += parts[i].work;
    }
    keep_best(candidates, design_.proposals);
  });
}

std::vector<Sum> Search::head_starts(std::size_t number, const Detector& detector, float unit) {
  const Grid& grid = grids_[number];
  std::vector<Sum> sums(learn::whole_blocks(grid.numbers()));
  const Attention attention{focus_ ? design_.focus_radius : 0, with_depth_ ? 0 : design_.cue_weight / unit};
  if (rangefinder_ && detector.gaussians && (attention.radius > 0 || attention.gain > 0)) {
    if (measures_[number][0].empty()) measures_[number] = rangefinder_->measure(grid);
    attend(measures_[number], *detector.gaussians, design_.cues, attention, sums);
  }
  for (int y = 0; y + 1 < grid.count.height; ++y) {
    std::fill_n(&sums[y * grid.pitch + grid.count.width], grid.pitch - grid.count.width, kRejected);
  }
  std::fill(sums.begin() + grid.numbers(), sums.end(), kRejected);
  return sums;
}

void Search::scan(std::size_t number, Quest& quest) {
  const Grid& grid = grids_[number];
  const learn::Ensemble& scanner = quest.classifiers->scanner;
  if (scanner.trees.empty() || !quest.detector->shapes.admits(grid.first.width, grid.first.height)) return;

  const std::vector<Sum> starts = head_starts(number, *quest.detector, scanner.unit);
  int in_focus = 0;
  for (const Sum start : starts) in_focus += start != kRejected ? 1 : 0;
  quest.work = {grid.count.area(), in_focus, 5 * grid.count.area()};
  if (in_focus == 0) return;

  // Eq. 13 in logarithms: the trees add log p(c | f) to the Gaussians' log p(d | c).
  std::vector<Sum> sums = starts;
  const std::vector<int> survivors = features_->scan(number, scanner, sums, quest.work.operations);
  quest.candidates.reserve(survivors.size());
  for (const int i : survivors) {
    quest.candidates.push_back({grid.window(i), scanner.output(sums[i]), scanner.unit * starts[i]});
  }
}

std::vector<Candidate> Search::attended(const Detector& detector) {
  constexpr float kUnit = 0x1p-7F;
  std::vector<Candidate> windows;
  for (std::size_t number = 0; number < grids_.size(); ++number) {
    const Grid& grid = grids_[number];
    if (!detector.shapes.admits(grid.first.width, grid.first.height)) continue;
    const std::vector<Sum> starts = head_starts(number, detector, kUnit);
    for (int i = 0; i < static_cast<int>(grid.numbers()); ++i) {
      if (starts[i] != kRejected) windows.push_back({.box = grid.window(i), .prior = kUnit * starts[i]});
    }
  }
  return windows;
}

std::vector<std::uint8_t> Search::describe(std::span<const Candidate> candidates, Detail detail,
                                           Work& work) const {
  const std::size_t width = feature_counts_[static_cast<int>(detail)];
  std::vector<std::uint8_t> rows(candidates.size() * width);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    work.operations += features_->describe(candidates[i].box, detail, &rows[i * width]);
  }
  return rows;
}

void Search::refine(Quest& quest) const {
  const auto& refiners = quest.classifiers->refiners;
  if (refiners[0].trees.empty() || quest.candidates.empty()) return;
  const learn::ByteTable table =
      learn::table_of_rows(describe(quest.candidates, Detail::coarse, quest.work), feature_counts_[0]);
  const learn::Columns columns = table.view();
  std::array<std::vector<float>, 4> moves;
  for (std::size_t side = 0; side < 4; ++side) moves[side] = outputs_of(refiners[side], columns, quest.work);
  for (std::size_t i = 0; i < quest.candidates.size(); ++i) {
    Box& box = quest.candidates[i].box;
    box = moved(box, {moves[0][i], moves[1][i], moves[2][i], moves[3][i]}, view_.size);
  }
}

void Search::verify(Quest& quest) const {
  const learn::Ensemble& verifier = quest.classifiers->verifier;
  if (verifier.trees.empty() || quest.candidates.empty()) return;
  const learn::ByteTable table =
      learn::table_of_rows(describe(quest.candidates, Detail::fine, quest.work), feature_counts_[1]);
  const std::vector<float> scores = outputs_of(verifier, table.view(), quest.work);
  for (std::size_t i = 0; i < scores.size(); ++i)
    quest.candidates[i].score = scores[i] + quest.candidates[i].prior;
}

}  // namespace roomlab::detect
