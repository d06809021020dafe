#include "engine/over_seeds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace roomlab::engine {
namespace {

std::optional<double> number_in(const Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return static_cast<double>(*whole);
  if (const auto* number = std::get_if<double>(&cell)) return *number;
  if (const auto* estimate = std::get_if<Estimate>(&cell)) return estimate->value;
  return std::nullopt;
}

/// Nothing if the cells hold different text.
std::optional<Cell> mean_cell(const std::vector<const Cell*>& cells) {
  std::vector<double> values;
  for (const Cell* cell : cells) {
    if (cell->index() != cells[0]->index()) return std::nullopt;
    if (const std::optional<double> number = number_in(*cell)) {
      values.push_back(*number);
    } else if (std::get<std::string>(*cell) != std::get<std::string>(*cells[0])) {
      return std::nullopt;
    }
  }
  if (values.empty()) return *cells[0];
  const Measure measure = measure_of(values);
  if (std::holds_alternative<Estimate>(*cells[0])) {
    return Estimate{measure.mean, measure.mean - measure.deviation, measure.mean + measure.deviation};
  }
  return measure.deviation == 0 ? *cells[0] : measure.mean;
}

std::optional<Table> mean_table(const std::vector<const Table*>& tables) {
  Table mean = *tables.front();
  for (std::size_t row = 0; row < mean.rows.size(); ++row) {
    for (std::size_t column = 0; column < mean.rows[row].size(); ++column) {
      std::vector<const Cell*> cells;
      for (const Table* table : tables) {
        if (table->header != mean.header || table->rows.size() != mean.rows.size()) return std::nullopt;
        cells.push_back(&table->rows[row].at(column));
      }
      std::optional<Cell> cell = mean_cell(cells);
      if (!cell) return std::nullopt;
      mean.rows[row][column] = *std::move(cell);
    }
  }
  return mean;
}

Table merge_table(const Table& first, const std::vector<SeedFindings>& runs) {
  std::vector<const Table*> tables;
  Table stacked{first.name, first.title, first.note, first.style, first.header};
  stacked.header.emplace_back("seed");
  for (const SeedFindings& run : runs) {
    const auto table = std::ranges::find(run.findings->tables, first.name, &Table::name);
    if (table == run.findings->tables.end()) continue;
    tables.push_back(&*table);
    for (const std::vector<Cell>& row : table->rows) stacked.rows.emplace_back(row).emplace_back(run.seed);
  }
  std::optional<Table> mean = first.style == Table::Style::per_item ? std::nullopt : mean_table(tables);
  if (!mean) return stacked;
  mean->note =
      fmt::format("Means over {} seeds; a range is one standard deviation either side.", tables.size());
  if (!first.note.empty()) mean->note += fmt::format(" For seed {} alone: {}", runs.front().seed, first.note);
  return *mean;
}

}  // namespace

Measure measure_of(const std::vector<double>& values) {
  const auto count = static_cast<int>(values.size());
  if (std::ranges::count(values, values.front()) == count) return {values.front(), 0, count};
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, count > 1 ? std::sqrt(squares / (count - 1)) : 0, count};
}

Findings merge_over_seeds(const std::vector<SeedFindings>& runs) {
  Findings merged = *runs.front().findings;
  if (runs.size() == 1) return merged;
  const std::string first_only = fmt::format(" (seed {})", runs.front().seed);
  for (Table& table : merged.tables) table = merge_table(table, runs);
  for (Plot& plot : merged.plots) plot.title += first_only;
  for (Gallery& gallery : merged.galleries) gallery.title += first_only;
  for (const SeedFindings& run : runs) {
    for (const std::string& warning : run.findings->warnings) {
      if (std::ranges::count(merged.warnings, warning) == 0) merged.warnings.push_back(warning);
    }
  }
  return merged;
}

}  // namespace roomlab::engine
