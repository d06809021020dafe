#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/recognise/sequence.hpp"
#include "stages/detections.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

using recognise::PlaceEstimate;

constexpr auto kUndefinedPlace = "undefined";

struct WalkOptions {
  recognise::SequenceOptions sequence;
  recognise::SearchOptions search;

  static WalkOptions paper() {
    return {recognise::SequenceOptions::paper(), recognise::SearchOptions::paper()};
  }
  void describe(OptionList& list) {
    sequence.describe(list);
    search.describe(list);
  }
};

/// Consecutive frames in one room, with the answer given most often in them.
struct Visit {
  std::size_t first = 0;
  std::size_t end = 0;
  std::string truth{};
  std::string estimate{};
};

std::vector<Visit> visits_of(const Dataset& walk, const std::vector<std::string>& answers) {
  std::vector<Visit> visits;
  for (std::size_t first = 0, end = 0; first < walk.size(); first = end) {
    const Record& entry = walk.records[first];
    std::map<std::string, int> votes;
    for (;
         end < walk.size() && walk.records[end].room == entry.room && walk.records[end].scene == entry.scene;
         ++end) {
      votes[answers[end]] += answers[end] == kUndefinedPlace ? 0 : 1;
    }
    const auto winner = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (entry.scene >= 0) visits.push_back({first, end, walk.scenes[entry.scene], winner->first});
  }
  return visits;
}

/// The floor plan, with a marker for each frame that has a pose and a label.
/// The `leading` labels come first, met or not, so that they have the same colours in other plots.
Plot trajectory_plot(const std::string& title, const Dataset& walk, const std::vector<std::string>& labels,
                     const std::vector<std::string>& leading = {}) {
  Plot plot{.title = title, .x_label = "metres", .y_label = "metres", .equal_axes = true};
  for (const std::string& label : leading)
    plot.series.push_back({.name = label, .line = false, .markers = true});
  for (std::size_t i = 0; i < walk.size(); ++i) {
    const std::optional<Pose>& pose = walk.records[i].pose;
    if (!pose || labels[i].empty()) continue;
    auto series = std::ranges::find(plot.series, labels[i], &Series::name);
    if (series == plot.series.end())
      series = plot.series.insert(series, {.name = labels[i], .line = false, .markers = true});
    series->x.push_back(pose->position[0]);
    series->y.push_back(pose->position[1]);
  }
  return plot;
}

Plot belief_plot(const ScoreTable& beliefs) {
  Plot plot{.title = "Belief over time", .x_label = "frame", .y_label = "probability"};
  for (std::size_t c = 0; c < beliefs.columns.size(); ++c) {
    Series& series = plot.series.emplace_back(Series{.name = beliefs.columns[c]});
    for (std::size_t i = 0; i < beliefs.items.size(); ++i) {
      series.x.push_back(static_cast<double>(i));
      series.y.push_back(beliefs.row(i)[c]);
    }
  }
  return plot;
}

void report_visits(const Dataset& walk, const std::vector<std::string>& answers, Findings& findings) {
  Table table{.name = "visits",
              .title = "The places visited",
              .header = {"first frame", "frames", "truth", "estimate"}};
  std::vector<std::string> labels(walk.size());
  double right = 0;
  for (const Visit& visit : visits_of(walk, answers)) {
    table.rows.push_back({static_cast<std::int64_t>(visit.first),
                          static_cast<std::int64_t>(visit.end - visit.first), visit.truth, visit.estimate});
    std::fill(labels.begin() + visit.first, labels.begin() + visit.end, visit.truth + " / " + visit.estimate);
    right += label_key(visit.truth) == label_key(visit.estimate) ? 1 : 0;
  }
  findings.metrics["visits"] = static_cast<double>(table.rows.size());
  findings.metrics["visit_accuracy"] = right / static_cast<double>(table.rows.size());
  if (!table.rows.empty()) findings.tables.push_back(table);
  findings.plots.push_back(trajectory_plot("Each visit: truth / estimate", walk, labels));
}

struct FollowWalk : Stage {
  Path detectors;
  Path model;
  Path frames;
  Path scores;
  Path coverage;
  WalkOptions options;

  void describe(Signature& signature) override {
    signature.input("detectors", detectors, kDetectors, "Only those that the search asks for are run.");
    signature.input("model", model, kSceneModel, "The inference.");
    signature.input("corpus", frames, kCorpus, "Frames in order. Labels, if any, are only drawn and scored.");
    signature.output("scores", scores, kScores, "The belief after each frame.");
    signature.output("coverage", coverage, kCoverage, "The frames in which the place is defined.");
    signature.options.with_presets(options);
    signature.uses_seed = true;
    signature.metric("frames", "The length of the walk.");
    signature.metric("defined", "The share of frames in which the place is defined.");
    signature.metric("changes", "How often the answer changes from one frame to the next.");
    signature.metric("speedup", "All detectors, over those run.");
    signature.metric("visits", "Stretches of frames in one labelled room.");
    signature.metric("visit_accuracy", "The share of them whose commonest answer is right.");
  }

  std::vector<PlaceEstimate> follow(const Dataset& walk, const scene::Inference& inference,
                                    const Context& context) const {
    const auto trained = load_model<detect::Model>(detectors);
    expect_same_objects(trained.objects, inference.objects());
    const recognise::PlaceTracker fresh(inference, {.options = options.search}, options.sequence);
    recognise::PlaceTracker tracker = fresh;
    std::vector<PlaceEstimate> estimates;
    for (std::size_t i = 0; i < walk.size(); ++i) {
      if (i > 0 && walk.records[i].time < walk.records[i - 1].time) tracker = fresh;  // Another recording.
      detect::FrameDetector detector(trained, walk.load(i));
      estimates.push_back(tracker.update(recognise::live(detector), context.seed.derive("frame", i)));
      if (context.progress) context.progress(static_cast<double>(i + 1) / static_cast<double>(walk.size()));
    }
    return estimates;
  }

  void run(Context& context) const override {
    const Dataset walk = corpus::open_dataset(frames);
    const scene::Inference inference(load_model<scene::Model>(model));
    const std::vector<PlaceEstimate> estimates = follow(walk, inference, context);

    ScoreTable beliefs(record_ids(walk.records), inference.scenes());
    ScoreTable defined(beliefs.items, {"answered"});
    Table per_frame{.name = "estimates",
                    .title = "Estimates",
                    .style = Table::Style::per_item,
                    .header = {"id", "estimate", "probability", "detectors run"}};
    std::vector<std::string> answers;
    Findings& findings = context.findings;
    double detectors_run = 0;
    for (std::size_t i = 0; i < walk.size(); ++i) {
      const PlaceEstimate& estimate = estimates[i];
      std::ranges::copy(estimate.belief, beliefs.row(i).begin());
      defined.values[i] = estimate.defined ? 1 : 0;
      answers.push_back(estimate.defined ? inference.scenes()[beliefs.best(i)] : kUndefinedPlace);
      per_frame.rows.push_back({beliefs.items[i], answers[i], std::ranges::max(estimate.belief),
                                std::ssize(estimate.search.steps)});
      detectors_run += static_cast<double>(estimate.search.steps.size());
      findings.metrics["defined"] += defined.values[i] / static_cast<double>(walk.size());
      findings.metrics["changes"] += i > 0 && answers[i] != answers[i - 1] ? 1 : 0;
    }
    save_model(scores, beliefs);
    save_model(coverage, defined);

    findings.metrics["frames"] = static_cast<double>(walk.size());
    findings.metrics["speedup"] =
        static_cast<double>(walk.size() * inference.objects().size()) / detectors_run;
    findings.tables = {per_frame};
    report_visits(walk, answers, findings);
    findings.plots.push_back(trajectory_plot("The estimate at each frame", walk, answers, beliefs.columns));
    findings.plots.push_back(belief_plot(beliefs));
    std::erase_if(findings.plots, [](const Plot& plot) {
      return std::ranges::all_of(plot.series, [](const Series& series) { return series.x.empty(); });
    });
  }
};

const Registration<FollowWalk> kFollowWalk(
    "walk", "Follows a robot from room to room with adaptive search (Espinace et al., section 5.2).");

}  // namespace
}  // namespace roomlab::stages
