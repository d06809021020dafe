#include "roomlab/corpus/dataset.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"
#include "stages/search/recorded_search.hpp"

namespace roomlab::stages {
namespace {

using recognise::OperatingPoint;

Series operating_series(const std::string& name, const std::vector<OperatingPoint>& curve,
                        double OperatingPoint::* y) {
  constexpr std::size_t kStride = 4;  // Neighbouring thresholds are too close to tell apart.
  Series series{.name = name};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    if (i % kStride != 0 && i + 1 < curve.size()) continue;
    series.x.push_back(curve[i].cost);
    series.y.push_back(curve[i].*y);
  }
  return series;
}

struct SearchOrders : Stage {
  RecordedSearch recorded;
  Path plan;
  Path truth;

  void describe(Signature& signature) override {
    recorded.describe(signature);
    signature.input("plan", plan, kSearchPlan, "The search to test.");
    signature.input("truth", truth, kCorpus, "The labels.");
    signature.uses_seed = true;
    signature.metric("accuracy.*", "Test accuracy of each order at the plan's cost, and of 'all' detectors.");
    signature.metric("agreement.*", "The share of its answers that running all detectors would not change.");
    signature.metric("detectors.*", "The mean number of detectors that it runs.");
    signature.metric("cost.*", "Its operations, as a share of those of all detectors.");
    signature.metric("needed.*", "The share that it needs to agree as often as the plan's own order does.");
  }

  void run(Context& context) const override {
    using Order = recognise::SearchOptions::Order;
    const scene::ByFold<scene::Inference> inference = recorded.inference();
    const auto frames =
        recorded.frames(corpus::open_dataset(truth), Side::test, inference.overall, context.seed);
    if (frames.empty()) throw InputError("no test frame has a scene label, so there is nothing to evaluate");
    auto searched = load_model<recognise::SearchPlan>(plan);
    const recognise::SearchTraces own_traces(inference, searched, frames);
    const OperatingPoint own = own_traces.at(searched.options.threshold);
    const Order own_order = searched.options.order;

    Findings& findings = context.findings;
    Table table{
        .name = "orders",
        .title = "Search orders at equal cost",
        .note =
            "Every order stops by the same rule, with the threshold that matches the planned search's "
            "cost. Cost is counted in operations, as a share of running all detectors.",
        .header = {"order", "detectors", "cost", "accuracy", "agreement with all", "cost to agree as often"}};
    const auto add_row = [&](const std::string& name, const OperatingPoint& point, double needed) {
      table.rows.push_back({name, point.detectors, point.cost, point.accuracy, point.agreement, needed});
      findings.metrics.insert({{"detectors." + name, point.detectors},
                               {"cost." + name, point.cost},
                               {"accuracy." + name, point.accuracy},
                               {"agreement." + name, point.agreement},
                               {"needed." + name, needed}});
    };
    Plot accuracy{.title = "Accuracy against cost as the threshold moves",
                  .x_label = "share of all operations",
                  .y_label = "accuracy"};
    Plot agreement{
        .title = "Agreement with running all detectors", .x_label = accuracy.x_label, .y_label = "agreement"};

    for (const auto& [name, order] : recognise::SearchOptions::order_names()) {
      searched.options.order = order;
      const std::vector<OperatingPoint> curve =
          order == own_order ? own_traces.curve()
                             : recognise::SearchTraces(inference, searched, frames).curve();
      const auto cost_gap = [&](const OperatingPoint& point) { return std::abs(point.cost - own.cost); };
      double needed = 1;
      for (const OperatingPoint& point : curve) {
        if (point.agreement >= own.agreement) needed = std::min(needed, point.cost);
      }
      add_row(name, order == own_order ? own : std::ranges::min(curve, {}, cost_gap), needed);
      accuracy.series.push_back(operating_series(name, curve, &OperatingPoint::accuracy));
      agreement.series.push_back(operating_series(name, curve, &OperatingPoint::agreement));
    }
    add_row("all", own_traces.at(0), 1);
    findings.tables = {table};
    findings.plots = {accuracy, agreement};
  }
};

const Registration<SearchOrders> kSearchOrders(
    "search_orders", "Sets adaptive search against fixed and random orders, at every threshold.");

}  // namespace
}  // namespace roomlab::stages
