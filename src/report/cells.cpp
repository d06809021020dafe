#include "report/cells.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace roomlab::report {
namespace {

/// A real number, or an estimate's value.
const double* real_in(const Cell& cell) {
  const auto* estimate = std::get_if<Estimate>(&cell);
  return estimate ? &estimate->value : std::get_if<double>(&cell);
}

/// Metrics are all real numbers. Where a column's are whole and certain, and not just 0 and 1, they count
/// something.
bool holds_counts(const Table& table, std::size_t column) {
  double largest = 0;
  for (const std::vector<Cell>& row : table.rows) {
    const auto* number = column < row.size() ? real_in(row[column]) : nullptr;
    if (!number) continue;
    const auto* estimate = std::get_if<Estimate>(&row[column]);
    if (*number != std::floor(*number) || (estimate && estimate->low != estimate->high)) return false;
    largest = std::max(largest, std::abs(*number));
  }
  return largest > 1 && largest < 1e15;
}

}  // namespace

std::string format_number(double number) {
  const double size = std::abs(number);
  if (std::isnan(number)) return "-";
  if (size >= 100) return fmt::format("{:.0f}", number);
  if (size >= 10) return fmt::format("{:.1f}", number);
  return size >= 0.0005 || size == 0 ? fmt::format("{:.3f}", number) : fmt::format("{:.1e}", number);
}

bool has_even_ranges(const Table& table) {
  const auto is_lopsided = [](const Cell& cell) {
    const auto* range = std::get_if<Estimate>(&cell);
    return range && std::abs(range->low + range->high - 2 * range->value) >
                        1e-9 * (range->high - range->low) + 1e-12 * std::abs(range->value);
  };
  return std::ranges::none_of(
      table.rows, [&](const std::vector<Cell>& row) { return std::ranges::any_of(row, is_lopsided); });
}

std::string cell_text(const Cell& cell, bool even_ranges) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return fmt::to_string(*whole);
  if (const auto* number = std::get_if<double>(&cell)) return format_number(*number);
  const auto [value, low, high] = std::get<Estimate>(cell);
  if (std::isnan(value + low + high)) return format_number(value);
  if (even_ranges) return fmt::format("{} ± {}", format_number(value), format_number(high - value));
  return fmt::format("{} [{}, {}]", format_number(value), format_number(low), format_number(high));
}

bool is_numeric(const Table& table, std::size_t column) {
  return std::ranges::any_of(table.rows, [&](const std::vector<Cell>& row) {
    return column < row.size() && !std::holds_alternative<std::string>(row[column]);
  });
}

Lines lines_of(const Table& table, Escape escape_text, Escape escape_number) {
  const bool even_ranges = has_even_ranges(table);
  Lines lines(1 + table.rows.size(), std::vector<std::string>(table.header.size()));
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    lines[0][column] = escape_text(table.header[column]);
    const bool counts = holds_counts(table, column);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      if (column >= table.rows[row].size()) continue;
      Cell cell = table.rows[row][column];
      if (const double* number = real_in(cell); number && counts) cell = static_cast<std::int64_t>(*number);
      const Escape escape = std::holds_alternative<std::string>(cell) ? escape_text : escape_number;
      lines[row + 1][column] = escape(cell_text(cell, even_ranges));
    }
  }
  return lines;
}

std::string full_note(const std::string& note, const Origins& origins) {
  std::vector<std::string> sentences;
  if (!note.empty()) sentences.push_back(note);
  for (const bool simulated : {true, false}) {
    std::set<std::string> names;
    for (const Origin& origin : origins) {
      if (origin.simulated == simulated) names.insert(origin.name);
    }
    if (names.empty()) continue;
    sentences.push_back(
        fmt::format("Measured on {} data: {}.", simulated ? "simulated" : "real", fmt::join(names, ", ")));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace roomlab::report
