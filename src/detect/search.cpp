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
  if (view.has_depth()) rangefinder_.emplace(view, design.log_cues);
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
    // Voting has left each box nearer to its object, from where the refiners see it better.
    refine(quest);
  });
}

void Search::propose(std::span<Quest> quests) {
  std::vector<const learn::Ensemble*> scanners;
  for (const Quest& quest : quests) scanners.push_back(&quest.classifiers->scanner);
  features_->prepare(scanners);

  // The order keeps in the cache what takes most room: a channel's histograms, or a grid's planes.
  if (design_.features == Features::histograms) {
    scan_quest_by_quest(quests);
  } else {
    scan_grid_by_grid(quests);
  }
  parallel_for(quests.size(), [&](std::size_t i) { keep_best(quests[i].candidates, design_.proposals); });
}

void Search::scan_quest_by_quest(std::span<Quest> quests) {
  parallel_for(rangefinder_ ? grids_.size() : 0, [&](std::size_t grid) {
    if (measures_[grid][0].empty()) measures_[grid] = rangefinder_->measure(grids_[grid]);
  });
  parallel_for(quests.size(), [&](std::size_t i) { scan(0, grids_.size(), quests[i]); });
}

void Search::scan_grid_by_grid(std::span<Quest> quests) {
  const auto by_grid = parallel_map(grids_.size(), [&](std::size_t grid) {
    std::vector<Quest> parts;
    parts.reserve(quests.size());
    for (const Quest& quest : quests) scan(grid, 1, parts.emplace_back(quest.detector, quest.classifiers));
    // Several quests are all that there will be, so the next grid can have this one's memory.
    if (quests.size() > 1) {
      features_->release(grid);
      measures_[grid] = {};
    }
    return parts;
  });
  for (const std::vector<Quest>& parts : by_grid) {
    for (std::size_t i = 0; i < quests.size(); ++i) {
      std::ranges::copy(parts[i].candidates, std::back_inserter(quests[i].candidates));
      quests[i].work += parts[i].work;
    }
  }
}

std::vector<Sum> Search::head_starts(const Grid& grid, GridMeasures& measures, const Detector& detector,
                                     float unit) const {
  std::vector<Sum> sums(learn::whole_blocks(grid.numbers()));
  const Attention attention{focus_ ? design_.focus_radius : 0, with_depth_ ? 0 : design_.cue_weight / unit};
  if (rangefinder_ && detector.gaussians && (attention.radius > 0 || attention.gain > 0)) {
    if (measures[0].empty()) measures = rangefinder_->measure(grid);
    attend(measures, *detector.gaussians, design_.cues, attention, sums);
  }
  for (int y = 0; y + 1 < grid.count.height; ++y) {
    std::fill_n(&sums[y * grid.pitch + grid.count.width], grid.pitch - grid.count.width, kRejected);
  }
  std::fill(sums.begin() + grid.numbers(), sums.end(), kRejected);
  return sums;
}

void Search::scan(std::size_t first_grid, std::size_t count, Quest& quest) {
  const learn::Ensemble& scanner = quest.classifiers->scanner;
  if (scanner.trees.empty()) return;
  std::vector<GridScan> parts;
  for (std::size_t number = first_grid; number < first_grid + count; ++number) {
    const Grid& grid = grids_[number];
    if (!quest.detector->shapes.admits(grid.first.width, grid.first.height)) continue;
    std::vector<Sum> sums = head_starts(grid, measures_[number], *quest.detector, scanner.unit);
    int in_focus = 0;
    for (const Sum sum : sums) in_focus += sum != kRejected ? 1 : 0;
    quest.work += {grid.count.area(), in_focus, 5 * grid.count.area()};
    if (in_focus > 0) parts.push_back({number, std::move(sums)});
  }

  // Eq. 13 in logarithms: the trees add log p(c | f) to the Gaussians' log p(d | c).
  const std::vector<GridScan> before = parts;
  quest.work.operations += features_->scan(scanner, parts);
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const auto& [grid, sums, survivors] = parts[p];
    for (const int i : survivors) {
      quest.candidates.push_back(
          {grids_[grid].window(i), scanner.output(sums[i]), scanner.unit * before[p].sums[i]});
    }
  }
}

std::vector<Candidate> Search::random_windows(const Detector& detector, int count, Spread spread,
                                              Random& random) const {
  std::vector<double> weights;
  for (const Grid& grid : grids_) {
    const double weight = spread == Spread::by_window ? grid.count.area() : 1;
    weights.push_back(detector.shapes.admits(grid.first.width, grid.first.height) ? weight : 0);
  }
  std::vector<Candidate> windows;
  if (std::ranges::none_of(weights, std::identity{})) return windows;
  constexpr int kTries = 20;
  constexpr float kUnit = 0x1p-7F;
  for (int tries = 0; tries < kTries * count && std::ssize(windows) < count; ++tries) {
    const Grid& grid = grids_[random.weighted(weights)];
    const int row = random.integer(0, grid.count.height - 1);
    const Grid one{grid.window(row * grid.pitch + random.integer(0, grid.count.width - 1))};
    GridMeasures measures;
    const Sum start = head_starts(one, measures, detector, kUnit)[0];
    if (start != kRejected) windows.push_back({.box = one.first, .prior = kUnit * start});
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
