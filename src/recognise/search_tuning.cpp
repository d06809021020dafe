#include "roomlab/recognise/search_tuning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "roomlab/core/argmax.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/learn/calibration.hpp"

namespace roomlab::recognise {
namespace {

using scene::ByFold;

ByFold<Search> searches_of(const ByFold<scene::Inference>& inference, const SearchPlan& plan) {
  return inference.map([&](const scene::Inference& one) { return Search(one, plan); });
}

std::vector<int> scenes_of(std::span<const RecordedFrame> frames) {
  std::vector<int> scenes(frames.size());
  std::ranges::transform(frames, scenes.begin(), &RecordedFrame::scene);
  return scenes;
}

void fit_weights(const ByFold<scene::Inference>& inference, std::span<const RecordedFrame> frames,
                 SearchPlan& plan) {
  if (frames.empty() || frames.front().start.belief.empty()) return;
  std::vector<std::vector<std::vector<double>>> sources(2);
  for (const RecordedFrame& frame : frames) {
    sources[0].push_back(frame.start.belief);
    sources[1].push_back(inference[frame.fold].posterior(frame.detections, frame.start.seed));
  }
  const std::vector<double> powers = scene::fit_powers(sources, scenes_of(frames));
  plan.start_weight = powers[0];
  plan.object_weight = powers[1];
}

/// Adds, one at a time, the detector that most raises the likelihood of the true scenes. That takes time
/// with the cube of their number, so of very many the best eighth are added at once.
std::vector<int> best_fixed_order(const ByFold<Search>& searches, std::span<const RecordedFrame> frames) {
  const std::vector<float> importance = learn::balanced_importance(scenes_of(frames));
  const auto log_likelihood = [&](const scene::ObjectSet& searched) {
    double total = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      std::vector<Detection> found = frames[i].detections;
      std::erase_if(found, [&](const Detection& detection) { return !searched[detection.object]; });
      const std::vector<double> belief = searches[frames[i].fold].belief(frames[i].start, found, searched);
      total += importance[i] * scene::bounded_log(belief[frames[i].scene]);
    }
    return total;
  };

  std::vector<int> order = searches.overall.plan().fixed_order;
  constexpr std::size_t kMostOneByOne = 40;
  const std::size_t at_once = order.size() > kMostOneByOne ? order.size() / 8 + 1 : 1;
  scene::ObjectSet chosen;
  std::vector<double> fits(order.size());
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::span waiting = std::span(order).subspan(next);
    parallel_for(next % at_once == 0 ? waiting.size() : 0, [&](std::size_t i) {
      fits[waiting[i]] = log_likelihood(scene::ObjectSet(chosen).set(waiting[i]));
    });
    std::iter_swap(waiting.begin(),
                   std::ranges::max_element(waiting, {}, [&](int object) { return fits[object]; }));
    chosen.set(order[next]);
  }
  return order;
}

}  // namespace

void TuningOptions::describe(OptionList& list) {
  search.describe(list);
  list.add("max_loss", max_loss,
           "Unless it is [], threshold is the highest expected to lose no more accuracy than this.")
      .within(0, 1);
}

SearchTraces::SearchTraces(const ByFold<scene::Inference>& inference, SearchPlan plan,
                           std::span<const RecordedFrame> frames)
    : scenes_(scenes_of(frames)) {
  plan.options.threshold = 0;
  const ByFold<Search> searches = searches_of(inference, plan);
  traces_ = parallel_map(frames.size(), [&](std::size_t i) {
    return searches[frames[i].fold].run(replay(frames[i].detections, plan.costs), frames[i].start);
  });
  for (const float importance : learn::balanced_importance(scenes_)) {
    weights_.push_back(importance / static_cast<double>(frames.size()));
  }
}

OperatingPoint SearchTraces::at(double threshold) const {
  using Step = SearchResult::Step;
  const auto add_cost = [](double sum, const Step& step) { return sum + step.cost; };
  OperatingPoint point{threshold};
  double full_cost = 0;
  for (std::size_t i = 0; i < traces_.size(); ++i) {
    const auto& [steps, searched, detections, final_belief] = traces_[i];
    const auto stop = std::ranges::find_if(steps, [&](const Step& step) { return step.promise < threshold; });
    const int answer = argmax(stop == steps.end() ? final_belief : stop->belief_before);
    point.accuracy += answer == scenes_[i] ? weights_[i] : 0;
    point.agreement += answer == argmax(final_belief) ? weights_[i] : 0;
    point.expected_loss += weights_[i] * (std::ranges::max(final_belief) - final_belief[answer]);
    point.detectors += static_cast<double>(stop - steps.begin());
    point.cost = std::accumulate(steps.begin(), stop, point.cost, add_cost);
    full_cost = std::accumulate(steps.begin(), steps.end(), full_cost, add_cost);
  }
  point.detectors /= static_cast<double>(traces_.size());
  point.cost /= full_cost;
  return point;
}

std::vector<OperatingPoint> SearchTraces::curve() const {
  constexpr double kLowest = 1e-4;
  constexpr double kRatio = 1.03;
  std::vector<OperatingPoint> points{at(0), at(kLowest)};
  while (points.back().detectors > 0) points.push_back(at(points.back().threshold * kRatio));
  return points;
}

DetectorCosts measure_costs(const detect::Model& detectors, const Frame& frame) {
  const detect::FrameDetector fresh(detectors, frame);
  detect::FrameDetector spent(detectors, frame);
  spent.detect_all();
  DetectorCosts costs;
  for (int object = 0; object < std::ssize(detectors.objects); ++object) {
    costs.own.push_back(spent.expected_operations(object));
    costs.channels.push_back(fresh.expected_operations(object) - costs.own.back());
  }
  return costs;
}

SearchPlan plan_search(const ByFold<scene::Inference>& inference, std::span<const RecordedFrame> frames,
                       DetectorCosts costs, const TuningOptions& options) {
  SearchPlan plan{.options = options.search, .costs = std::move(costs)};
  fit_weights(inference, frames, plan);
  plan.fixed_order = best_fixed_order(searches_of(inference, plan), frames);
  if (options.max_loss) {
    for (const OperatingPoint& point : SearchTraces(inference, plan, frames).curve()) {
      if (point.expected_loss > *options.max_loss) break;
      plan.options.threshold = point.threshold;
    }
  }
  return plan;
}

}  // namespace roomlab::recognise
