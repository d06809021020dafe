#include "roomlab/engine/experiment.hpp"

#include <algorithm>

#include "engine/sweep.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::engine {
namespace {

MetricName metric_name(const Node& node) { return {node.as<std::string>(), node.place}; }

/// The items of [[name]].
std::vector<Node> repeated_tables(const Node& document, std::string_view name) {
  const Node* list = document.find(name);
  if (!list) return {};
  if (list->is_table || list->value) throw list->place.error("each '{0}' must be written [[{0}]]", name);
  return list->children;
}

void add_aliases(const std::vector<Node>& entries, const std::string& prefix, std::vector<Alias>& aliases) {
  for (const Node& node : entries) {
    if (!node.is_table) {
      aliases.push_back({prefix + node.key, metric_name(node)});
    } else if (node.find("of")) {
      node.allow_only({"of", "best", "among"});
      aliases.push_back({prefix + node.key, metric_name(node.at("of")), metric_name(node.at("best"))});
      node.read("among", aliases.back().among);
    } else {
      add_aliases(node.children, prefix + node.key + ".", aliases);
    }
  }
}

std::vector<std::variant<Value, MetricName>> read_row(const Node& row, std::size_t width) {
  if (!row.value || row.children.size() != width)
    throw row.place.error("a row must list {} cells, as the header does", width);
  std::vector<std::variant<Value, MetricName>> cells;
  for (const Node& cell : row.children) {
    const auto* text = cell.value->as<std::string>();
    if (text && text->starts_with('{') && text->ends_with('}')) {
      cells.emplace_back(MetricName{text->substr(1, text->size() - 2), cell.place});
    } else {
      cells.emplace_back(*cell.value);
    }
  }
  return cells;
}

TableLayout read_table(const Node& node, std::size_t number) {
  node.allow_only({"name", "title", "note", "columns", "header", "rows"});
  TableLayout table{fmt::format("table{}", number)};
  node.read("name", table.name);
  node.read("title", table.title);
  node.read("note", table.note);
  if (!node.find("columns") == !node.find("rows")) {
    throw node.place.error("a table needs either 'columns', or 'header' and 'rows'");
  }
  if (const Node* columns = node.find("columns")) {
    if (columns->children.empty()) throw columns->place.error("'columns' must list metrics");
    for (const Node& column : columns->children) {
      table.columns.push_back(metric_name(column));
      table.header.push_back(columns->is_table ? column.key : table.columns.back().name);
    }
  } else {
    table.header = node.at("header").as<std::vector<std::string>>();
    for (const Node& row : node.at("rows").children) table.rows.push_back(read_row(row, table.header.size()));
  }
  return table;
}

PlotLayout read_plot(const Node& node) {
  node.allow_only({"title", "note", "x", "y", "x_label", "y_label", "log_x"});
  PlotLayout plot{.x = metric_name(node.at("x"))};
  for (const std::string& name : node.at("y").as<std::vector<std::string>>())
    plot.y.push_back({name, node.at("y").place});
  if (plot.y.empty()) throw node.at("y").place.error("'y' must name a metric");
  plot.x_label = plot.x.name;
  if (plot.y.size() == 1) plot.y_label = plot.y.front().name;
  node.read("title", plot.title);
  node.read("note", plot.note);
  node.read("x_label", plot.x_label);
  node.read("y_label", plot.y_label);
  node.read("log_x", plot.log_x);
  return plot;
}

void check_tolerances(const Experiment& experiment) {
  for (const Setting& tolerance : experiment.tolerances) {
    if (Node{tolerance.key, tolerance.place, false, tolerance.value}.as<double>() < 0) {
      throw tolerance.place.error("the tolerance of '{}' cannot be negative", tolerance.key);
    }
  }
}

}  // namespace

std::string experiment_name(const std::filesystem::path& file) {
  const std::string path = std::filesystem::absolute(file).lexically_normal().replace_extension();
  constexpr std::string_view kShelf = "/experiments/";
  const std::size_t shelf = path.rfind(kShelf);
  return shelf == std::string::npos ? file.stem().string() : path.substr(shelf + kShelf.size());
}

Experiment read_experiment(const std::filesystem::path& file, const Adjustments& adjustments,
                           const Environment& environment) {
  const Node document = read_document(file);
  document.allow_only({"title", "note", "quick", "pipeline", "stages", "params", "sweep", "variants",
                       "metrics", "table", "plot", "export", "tolerances", "resources"});

  Experiment experiment{file, experiment_name(file), experiment_name(file)};
  document.read("title", experiment.title);
  document.read("note", experiment.note);
  experiment.pipeline = read_pipeline(document, environment);
  read_sweep(document, adjustments, experiment);

  add_aliases(document.entries("metrics"), "", experiment.aliases);
  for (const Node& node : repeated_tables(document, "table")) {
    TableLayout table = read_table(node, experiment.tables.size() + 1);
    if (std::ranges::count(experiment.tables, table.name, &TableLayout::name) > 0) {
      throw node.place.error("there is already a table named '{}'", table.name);
    }
    experiment.tables.push_back(std::move(table));
  }
  for (const Node& node : repeated_tables(document, "plot")) experiment.plots.push_back(read_plot(node));
  experiment.exports = flatten(document.entries("export"));
  experiment.tolerances = flatten(document.entries("tolerances"));
  experiment.resources = flatten(document.entries("resources"));
  check_tolerances(experiment);
  return experiment;
}

}  // namespace roomlab::engine
