#include "roomlab/recognise/search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <memory>
#include <numbers>
#include <numeric>

#include "roomlab/core/argmax.hpp"
#include "roomlab/detect/detect.hpp"

namespace roomlab::recognise {
namespace {

using Order = SearchOptions::Order;

double entropy_term(double chance) { return chance > 0 ? -chance * std::log2(chance) : 0; }

/// Jeffreys' divergence.
double divergence(std::span<const double> p, std::span<const double> q) {
  double total = 0;
  for (std::size_t i = 0; i < p.size(); ++i) total += (p[i] - q[i]) * std::log(p[i] / q[i]);
  return total;
}

double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

}  // namespace

Detectors live(detect::FrameDetector& detector) {
  return {[&detector](int object) { return detector.detect(object); },
          [&detector](int object) { return detector.expected_operations(object); }};
}

Detectors replay(std::span<const Detection> detections, const DetectorCosts& costs) {
  const auto paid = std::make_shared<double>(0);  // For channels, which the detectors share.
  const auto run = [detections, paid, &costs](int object) {
    *paid = std::max(*paid, costs.channels[object]);
    std::vector<Detection> found;
    std::ranges::copy_if(detections, std::back_inserter(found),
                         [object](const Detection& detection) { return detection.object == object; });
    return found;
  };
  return {run, [paid, &costs](int object) {
            return costs.own[object] + std::max(costs.channels[object] - *paid, 0.0);
          }};
}

OptionList::Names<Order> SearchOptions::order_names() {
  return {{"gain", Order::gain},
          {"gain_per_cost", Order::gain_per_cost},
          {"fixed", Order::fixed},
          {"random", Order::random}};
}

void SearchOptions::describe(OptionList& list) {
  list.choice("order", order, order_names(), "How the next detector is chosen. The last two are controls.");
  list.choice("stop", stop, {{"gain", Stop::gain}, {"regret", Stop::regret}},
              "Stop when the best detector promises few bits, or all the rest promise little accuracy.");
  list.add("threshold", threshold, "How few bits, or how little accuracy. 0 runs every detector.")
      .within(0, 10);
}

Search::Search(scene::Inference inference, SearchPlan plan)
    : inference_(std::move(inference)), plan_(std::move(plan)) {
  const scene::Model& model = inference_.model();
  const int objects = static_cast<int>(inference_.objects().size());
  if (plan_.fixed_order.empty()) {
    plan_.fixed_order.resize(objects);
    std::iota(plan_.fixed_order.begin(), plan_.fixed_order.end(), 0);
  }
  for (int object = 0; object < objects; ++object) {
    std::vector<Forecast>& by_scene = forecasts_.emplace_back(inference_.scenes().size());
    for (std::size_t place = 0; place < by_scene.size(); ++place) {
      const double present = model.priors.given_scene[place].marginal(object);
      for (const auto [if_absent, if_present] : model.reliability.responses.chances[object][place]) {
        by_scene[place].levels.push_back(std::lerp(if_absent, if_present, present));
        by_scene[place].entropy += entropy_term(by_scene[place].levels.back());
      }
    }
    for (Forecast& forecast : by_scene) {
      for (const Forecast& other : by_scene)
        forecast.divergences.push_back(divergence(forecast.levels, other.levels));
    }
  }
}

SearchResult Search::run(const Detectors& detectors, const SearchStart& start) const {
  std::vector<int> order = plan_.fixed_order;
  if (plan_.options.order == Order::random) Random(start.seed.derive("order")).shuffle(order);
  const bool adapts = plan_.options.order == Order::gain || plan_.options.order == Order::gain_per_cost;

  SearchResult result{.belief = belief(start, {}, {})};
  const auto look_for = [&](int object, double promise) {
    result.steps.push_back({object, promise, detectors.cost(object), result.belief});
    std::ranges::copy(detectors.run(object), std::back_inserter(result.detections));
    result.searched.set(object);
    result.belief = belief(start, result.detections, result.searched);
  };

  for (const int object : order) {
    if (start.required[object]) look_for(object, std::numeric_limits<double>::infinity());
  }
  while (result.steps.size() < order.size()) {
    const std::vector<double> offered = gains(detectors, result);
    const int best = argmax(offered);
    const double promise = plan_.options.stop == SearchOptions::Stop::gain
                               ? offered[best]
                               : expected_regret(result.belief, result.searched);
    if (promise < plan_.options.threshold) break;
    const int next_in_order =
        *std::ranges::find_if(order, [&](int object) { return !result.searched[object]; });
    look_for(adapts ? best : next_in_order, promise);
  }
  return result;
}

std::vector<double> Search::belief(const SearchStart& start, std::span<const Detection> detections,
                                   const scene::ObjectSet& searched) const {
  // Alone, the starting belief counts in full. It gives way as the detectors repeat what it knew.
  const double done = static_cast<double>(searched.count()) / static_cast<double>(forecasts_.size());
  const double start_weight = std::lerp(1.0, plan_.start_weight, done);
  std::vector<double> logs = inference_.posterior(detections, searched, start.seed);
  for (std::size_t place = 0; place < logs.size(); ++place) {
    logs[place] = plan_.object_weight * scene::bounded_log(logs[place]);
    if (!start.belief.empty()) logs[place] += start_weight * scene::bounded_log(start.belief[place]);
  }
  return scene::from_logs(std::move(logs));
}

// The expected fall in the scene's entropy is the mutual information of scene and output. That is
// also the expected fall in the output's entropy, which needs no posterior to be simulated.
double Search::expected_gain(int object, std::span<const double> belief) const {
  const std::vector<Forecast>& by_scene = forecasts_[object];
  double gain = 0;
  for (std::size_t level = 0; level < by_scene.front().levels.size(); ++level) {
    double chance = 0;  // Eq. 25.
    for (std::size_t place = 0; place < belief.size(); ++place)
      chance += belief[place] * by_scene[place].levels[level];
    gain += entropy_term(chance);
  }
  for (std::size_t place = 0; place < belief.size(); ++place) gain -= belief[place] * by_scene[place].entropy;
  return std::max(gain, 0.0);
}

// The remaining evidence for the leading scene against a rival is a sum of many log-ratios, so it is
// nearly normal. If it is calibrated, with variance v, its mean is v / 2 when the leader is right and
// -v / 2 when the rival is. Overturning the lead then wins in one case and loses in the other.
double Search::expected_regret(std::span<const double> belief, const scene::ObjectSet& searched) const {
  const std::size_t leader = argmax(belief);
  const double trust =
      plan_.object_weight * inference_.model().sharpness * inference_.model().reliability.correction.power;
  double regret = 0;
  for (std::size_t rival = 0; rival < belief.size(); ++rival) {
    double variance = 0;
    for (std::size_t object = 0; object < forecasts_.size(); ++object) {
      if (!searched[object]) variance += trust * forecasts_[object][leader].divergences[rival];
    }
    if (variance <= 0 || belief[rival] <= 0) continue;
    const double lead = std::log(belief[leader] / belief[rival]);
    regret += belief[rival] * normal_below((variance / 2 - lead) / std::sqrt(variance)) -
              belief[leader] * normal_below((-variance / 2 - lead) / std::sqrt(variance));
  }
  return std::max(regret, 0.0);
}

std::vector<double> Search::gains(const Detectors& detectors, const SearchResult& so_far) const {
  const int objects = static_cast<int>(forecasts_.size());
  std::vector<double> costs(objects, 1);
  if (plan_.options.order == Order::gain_per_cost) {
    for (int object = 0; object < objects; ++object) costs[object] = std::max(detectors.cost(object), 1.0);
  }
  const double usual_cost = std::accumulate(costs.begin(), costs.end(), 0.0) / objects;

  std::vector<double> promised(objects, -1);
  for (int object = 0; object < objects; ++object) {
    if (!so_far.searched[object])
      promised[object] = expected_gain(object, so_far.belief) * usual_cost / costs[object];
  }
  return promised;
}

}  // namespace roomlab::recognise
