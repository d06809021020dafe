#include "roomlab/detect/detect.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "detect/search.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::detect {
namespace {

// The costs of what detectors share, in the units of Work::operations.
constexpr std::int64_t kColourCost = 1'500'000;
constexpr std::int64_t kDistancesCost = 1'000'000;
constexpr std::int64_t kDepthChannelsCost = 3'000'000;
constexpr std::int64_t kHistogramChannelCost = 2'000'000;
constexpr std::int64_t kPoolingCostPerWindow = 70;

DepthDetail depth_detail_for(const Model& model, const Frame& frame) {
  const auto measures = [](const Detector& detector) { return detector.gaussians.has_value(); };
  const bool wanted =
      !model.depth_detectors.empty() || std::ranges::any_of(model.picture_detectors, measures);
  if (wanted && has_usable_depth(frame)) {
    const bool reads_channels = !model.depth_detectors.empty() && model.design.features == Features::channels;
    return reads_channels ? DepthDetail::channels : DepthDetail::distances;
  }
  if (model.picture_detectors.empty()) {
    throw InputError(
        "these detectors need depth, and a frame has too little; train them with depth = \"optional\"");
  }
  return DepthDetail::none;
}

}  // namespace

struct FrameDetector::State {
  State(const Model& trained, Frame input, const DetectOptions& chosen, int held_out)
      : model(trained),
        frame(std::move(input)),
        options(chosen),
        fold(held_out),
        detail(depth_detail_for(model, frame)),
        detectors(detail == DepthDetail::none || model.depth_detectors.empty() ? model.picture_detectors
                                                                               : model.depth_detectors),
        grids(window_grids(working_size(frame.size()), model.design)) {
    if (model.design.features == Features::histograms) layout.emplace(model.design.histograms);
  }

  /// Calls visit(part, cost) for each shared part that a quest reads. The view is part -1, and the
  /// others are channels of histograms, or grids of channel features.
  void for_each_part(const Quest& quest, const auto& visit) const {
    visit(-1, (layout ? 0 : kColourCost) + (detail != DepthDetail::none ? kDistancesCost : 0) +
                  (detail == DepthDetail::channels ? kDepthChannelsCost : 0));
    if (layout) {
      for (const int channel : histogram_channels_of(quest.classifiers->scanner, *layout)) {
        visit(channel, kHistogramChannelCost);
      }
      return;
    }
    for (std::size_t i = 0; i < grids.size() && !quest.classifiers->scanner.trees.empty(); ++i) {
      if (!quest.detector->shapes.admits(grids[i].first.width, grids[i].first.height)) continue;
      visit(static_cast<int>(i), kPoolingCostPerWindow * static_cast<std::int64_t>(grids[i].numbers()));
    }
  }

  std::vector<Detection> run(int first, int count) {
    if (!search) {
      view = make_view(frame, model.design.features, detail);
      search.emplace(model.design, view, detail == DepthDetail::channels, options.focus);
    }
    std::vector<Quest> quests;
    for (int object = first; object < first + count; ++object)
      quests.push_back(quest_of(detectors.at(object), fold));
    search->run(quests, options.max_detections);

    std::vector<Detection> detections;
    for (int i = 0; i < count; ++i) {
      const Quest& quest = quests[i];
      work += quest.work;
      for_each_part(quest, [&](int part, std::int64_t cost) {
        work.operations += paid.insert(part).second ? cost : 0;
      });
      for (const Candidate& candidate : quest.candidates) {
        const float score =
            candidate.score + (quest.classifiers == &quest.detector->committee ? quest.detector->lift : 0);
        const float log_odds = quest.detector->slope * score + quest.detector->intercept;
        detections.push_back(
            {first + i, rescaled(candidate.box, view.size, frame.size()), 1 / (1 + std::exp(-log_odds))});
      }
    }
    return detections;
  }

  const Model& model;
  const Frame frame;
  const DetectOptions options;
  const int fold;
  const DepthDetail detail;
  const std::vector<Detector>& detectors;
  const std::vector<Grid> grids;
  std::optional<features::HistogramLayout> layout;
  View view;
  std::optional<Search> search;
  std::set<int> paid;
  Work work;
};

FrameDetector::FrameDetector(const Model& model, Frame frame, const DetectOptions& options, int fold)
    : state_(std::make_unique<State>(model, std::move(frame), options, fold)) {}
FrameDetector::~FrameDetector() = default;
FrameDetector::FrameDetector(FrameDetector&&) noexcept = default;
FrameDetector& FrameDetector::operator=(FrameDetector&&) noexcept = default;

std::vector<Detection> FrameDetector::detect(int object) { return state_->run(object, 1); }

std::vector<Detection> FrameDetector::detect_all() {
  return state_->run(0, static_cast<int>(state_->detectors.size()));
}

double FrameDetector::expected_operations(int object) const {
  const Quest quest = quest_of(state_->detectors.at(object), state_->fold);
  double operations = quest.detector->operations;
  state_->for_each_part(quest, [&](int part, std::int64_t cost) {
    if (!state_->paid.contains(part)) operations += static_cast<double>(cost);
  });
  return operations;
}

Work FrameDetector::work() const { return state_->work; }

std::vector<Detection> detect_objects(const Model& model, const Frame& frame, const DetectOptions& options) {
  return FrameDetector(model, frame, options).detect_all();
}

DetectionSet detect_objects(const Model& model, const Dataset& frames, const DetectOptions& options,
                            const Progress& progress) {
  DetectionSet set{.objects = model.objects};
  for (const Record& record : frames.records) set.frames.push_back(record.id);
  const auto detect_in = [&](std::size_t i) {
    const Record& record = frames.records[i];
    const int fold = std::ranges::binary_search(model.training_frames, record.id) ? record.fold : -1;
    Frame frame = frames.load(i);
    try {
      return FrameDetector(model, std::move(frame), options, fold).detect_all();
    } catch (const InputError& error) {
      throw InputError("frame {}: {}", record.id, error.what());
    }
  };
  set.detections = parallel_map(frames.size(), detect_in, progress);
  return set;
}

}  // namespace roomlab::detect
