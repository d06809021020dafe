#include "engine/layouts.hpp"

#include <algorithm>
#include <cmath>

#include "engine/sweep.hpp"

namespace roomlab::engine {
namespace {

const Measure* find_measure(const Measures& measures, const std::string& name) {
  const auto found = measures.find(name);
  return found == measures.end() || std::isnan(found->second.mean) ? nullptr : &found->second;
}

Cell measure_cell(const Measure* measure) {
  if (!measure) return std::nan("");
  if (measure->seeds == 1) return measure->mean;
  return Estimate{measure->mean, measure->mean - measure->deviation, measure->mean + measure->deviation};
}

std::string with_seed_note(const std::string& note, const Experiment& experiment) {
  if (experiment.seeds.size() == 1) return note;
  return fmt::format("{}{}Means over {} seeds, with one standard deviation either side.", note,
                     note.empty() ? "" : " ", experiment.seeds.size());
}

const Variant* best_variant(const Experiment& experiment, const Alias& alias, const Measures& measures) {
  const Variant* best = nullptr;
  double highest = 0;
  for (const Variant& variant : experiment.variants) {
    const Measure* score = find_measure(measures, variant.qualify(alias.best->name));
    if (!score || variant.name.find(alias.among) == std::string::npos || (best && score->mean <= highest))
      continue;
    best = &variant;
    highest = score->mean;
  }
  return best;
}

/// Returns a table of the variants that were chosen.
Table add_short_names(const Experiment& experiment, Measures& measures) {
  Table choices{"choices",
                "Variants chosen by a metric",
                "",
                Table::Style::headline,
                {"Metric", "Variant", "Chosen by", "Value"}};
  for (const Alias& alias : experiment.aliases) {
    const Variant* best = alias.best ? best_variant(experiment, alias, measures) : nullptr;
    if (alias.best && !best) continue;
    const Measure* measure = find_measure(measures, best ? best->qualify(alias.of.name) : alias.of.name);
    if (measure) measures[alias.name] = *measure;
    if (best) choices.rows.push_back({alias.name, best->label(), alias.best->name, measure_cell(measure)});
  }
  return choices;
}

Cell written_cell(const std::variant<Value, MetricName>& written, const Measures& measures) {
  if (const auto* metric = std::get_if<MetricName>(&written))
    return measure_cell(find_measure(measures, metric->name));
  const auto& value = std::get<Value>(written);
  if (const auto* number = value.as<double>()) return *number;
  if (const auto* whole = value.as<std::int64_t>()) return *whole;
  return to_label(value);
}

Table fill_table(const TableLayout& layout, const Experiment& experiment, const Measures& measures) {
  Table table{layout.name, layout.title, with_seed_note(layout.note, experiment), Table::Style::headline};
  for (const auto& written : layout.rows) {
    std::vector<Cell>& row = table.rows.emplace_back();
    for (const auto& cell : written) row.push_back(written_cell(cell, measures));
  }
  if (!layout.columns.empty()) {
    const Variant& first = experiment.variants.front();
    if (!first.group.empty()) table.header.emplace_back("Variant");
    for (const Setting& axis : first.point) table.header.push_back(axis.key);
    for (const Variant& variant : experiment.variants) {
      std::vector<Cell>& row = table.rows.emplace_back();
      if (!first.group.empty()) row.emplace_back(variant.group);
      for (const Setting& setting : variant.point) row.emplace_back(to_label(setting.value));
      for (const MetricName& column : layout.columns) {
        row.push_back(measure_cell(find_measure(measures, variant.qualify(column.name))));
      }
    }
  }
  std::ranges::copy(layout.header, std::back_inserter(table.header));
  return table;
}

/// Where a variant stands along a plot's x axis, and what else sets it apart from the others.
struct Position {
  Value x;
  std::string series;
};

Position position_of(const Variant& variant, const std::string& x, const Measures& measures) {
  std::vector<Setting> others = variant.point;
  if (x == "variant")
    return {{variant.group.empty() ? variant.label() : variant.group},
            variant.group.empty() ? "" : variant_name("", others)};
  const auto axis = std::ranges::find(others, x, &Setting::key);
  if (axis != others.end()) {
    const Value value = axis->value;
    others.erase(axis);
    return {value, variant_name(variant.group, others)};
  }
  // One metric against another: a curve follows the last axis of the sweep.
  const Measure* measure = find_measure(measures, variant.qualify(x));
  if (!others.empty()) others.pop_back();
  return {{measure ? measure->mean : std::nan("")}, variant_name(variant.group, others)};
}

Plot fill_plot(const PlotLayout& layout, const Experiment& experiment, const Measures& measures) {
  Plot plot{layout.title, with_seed_note(layout.note, experiment), layout.x_label, layout.y_label, {}, {},
            layout.log_x};
  std::vector<Position> positions;
  positions.reserve(experiment.variants.size());
  for (const Variant& variant : experiment.variants)
    positions.push_back(position_of(variant, layout.x.name, measures));
  const bool numeric = std::ranges::all_of(positions, [](const Position& position) {
    return position.x.as<double>() || position.x.as<std::int64_t>();
  });

  for (const MetricName& metric : layout.y) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Measure* measure = find_measure(measures, experiment.variants[i].qualify(metric.name));
      if (!measure) continue;
      std::string name = positions[i].series;
      if (layout.y.size() > 1) name = name.empty() ? metric.name : fmt::format("{}, {}", metric.name, name);
      if (name.empty() && layout.x.name != "variant") name = experiment.variants[i].group;
      auto series = std::ranges::find(plot.series, name, &Series::name);
      if (series == plot.series.end())
        series = plot.series.insert(series, {.name = name, .line = numeric, .markers = true});

      const std::string x = to_label(positions[i].x);
      if (!numeric && std::ranges::count(plot.x_names, x) == 0) plot.x_names.push_back(x);
      series->x.push_back(numeric ? std::stod(x) : std::ranges::find(plot.x_names, x) - plot.x_names.begin());
      series->y.push_back(measure->mean);
      series->error.push_back(measure->deviation);
    }
  }
  return plot;
}

}  // namespace

Findings fill_layouts(const Experiment& experiment, Measures& measures) {
  Findings findings;
  Table choices = add_short_names(experiment, measures);
  for (const TableLayout& layout : experiment.tables)
    findings.tables.push_back(fill_table(layout, experiment, measures));
  if (!choices.rows.empty()) findings.tables.push_back(std::move(choices));
  for (const PlotLayout& layout : experiment.plots)
    findings.plots.push_back(fill_plot(layout, experiment, measures));
  return findings;
}

}  // namespace roomlab::engine
