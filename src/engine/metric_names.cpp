#include "engine/metric_names.hpp"

#include <algorithm>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {
namespace {

bool matches(std::string_view declared, std::string_view metric) {
  return declared.ends_with('*') ? metric.starts_with(declared.substr(0, declared.size() - 1))
                                 : metric == declared;
}

/// The metrics of one cell. All cells have the same stages.
std::vector<std::string> stage_metrics(const Plan& plan) {
  std::map<std::string, std::string> givers;
  std::vector<std::string> names;
  for (const SweepCell::Member& member : plan.cells.front().members) {
    const Task& task = plan.tasks[member.task];
    for (const Signature::Metric& metric : signature_of(*task.type).metrics) {
      const std::string& name = names.emplace_back(member.report_as + "." + metric.name);
      if (const auto [giver, is_new] = givers.try_emplace(name, member.stage); !is_new) {
        throw task.place.error("the stages '{}' and '{}' both report '{}'", giver->second, member.stage,
                               name);
      }
    }
  }
  return names;
}

class MetricChecker {
 public:
  MetricChecker(const Experiment& experiment, const Plan& plan) : of_stages_(stage_metrics(plan)) {
    for (const auto* variants : {&experiment.variants, &experiment.left_out}) {
      for (const Variant& variant : *variants) prefixes_.push_back(variant.qualify(""));
    }
  }

  /// A name that is to be looked up in each variant.
  void check_in_variant(const MetricName& metric) const {
    if (!is_of_stage(metric.name)) refuse(metric, of_stages_);
  }

  /// A name as it stands in metrics.json.
  void check_full(const MetricName& metric) const {
    if (is_full(metric.name)) return;
    std::vector<std::string> known = aliases_;
    for (const std::string& prefix : nearest_words(metric.name, prefixes_, 20)) {
      for (const std::string& name : of_stages_) known.push_back(prefix + name);
    }
    refuse(metric, known);
  }

  void add(const Alias& alias) {
    if (alias.best) {
      check_in_variant(alias.of);
      check_in_variant(*alias.best);
      const auto competes = [&](const std::string& prefix) {
        return prefix.find(alias.among) != std::string::npos;
      };
      if (std::ranges::none_of(prefixes_, competes)) {
        throw alias.of.place.error("no variant's name contains '{}'", alias.among);
      }
    } else {
      check_full(alias.of);
    }
    if (is_full(alias.name)) throw alias.of.place.error("there is already a metric '{}'", alias.name);
    aliases_.push_back(alias.name);
  }

 private:
  bool is_of_stage(std::string_view name) const {
    return std::ranges::any_of(of_stages_,
                               [&](const std::string& declared) { return matches(declared, name); });
  }
  bool is_full(const std::string& name) const {
    return std::ranges::count(aliases_, name) > 0 ||
           std::ranges::any_of(prefixes_, [&](const std::string& prefix) {
             return name.starts_with(prefix) && is_of_stage(std::string_view(name).substr(prefix.size()));
           });
  }
  [[noreturn]] static void refuse(const MetricName& metric, const std::vector<std::string>& known) {
    throw metric.place.error("unknown metric '{}'{}", metric.name, did_you_mean(metric.name, known));
  }

  std::vector<std::string> of_stages_;
  std::vector<std::string> prefixes_;
  std::vector<std::string> aliases_;
};

}  // namespace

const Signature::Metric* find_declared(const Signature& signature, std::string_view metric) {
  const auto found = std::ranges::find_if(
      signature.metrics, [&](const auto& declared) { return matches(declared.name, metric); });
  return found == signature.metrics.end() ? nullptr : &*found;
}

void check_metric_names(const Experiment& experiment, const Plan& plan) {
  MetricChecker checker(experiment, plan);
  for (const Alias& alias : experiment.aliases) checker.add(alias);
  for (const TableLayout& table : experiment.tables) {
    for (const MetricName& column : table.columns) checker.check_in_variant(column);
    for (const auto& row : table.rows) {
      for (const auto& cell : row) {
        if (const auto* metric = std::get_if<MetricName>(&cell)) checker.check_full(*metric);
      }
    }
  }
  for (const PlotLayout& plot : experiment.plots) {
    const bool is_swept =
        std::ranges::count(experiment.variants.front().point, plot.x.name, &Setting::key) > 0;
    if (!is_swept && plot.x.name != "variant") checker.check_in_variant(plot.x);
    for (const MetricName& metric : plot.y) checker.check_in_variant(metric);
  }
  for (const Setting& tolerance : experiment.tolerances) {
    if (tolerance.key.find('*') == std::string::npos) checker.check_full({tolerance.key, tolerance.place});
  }
}

}  // namespace roomlab::engine
