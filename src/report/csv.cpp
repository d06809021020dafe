#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "roomlab/core/csv_text.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::report {
namespace {

std::string csv_number(double number) { return std::isnan(number) ? "" : fmt::format("{:.9g}", number); }

std::string csv_cell(const Cell& cell, bool with_range) {
  if (const auto* estimate = std::get_if<Estimate>(&cell)) {
    return fmt::format("{},{},{}", csv_number(estimate->value), csv_number(estimate->low),
                       csv_number(estimate->high));
  }
  const std::string no_range = with_range ? ",," : "";
  if (const auto* text = std::get_if<std::string>(&cell)) return csv_text(*text) + no_range;
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return fmt::to_string(*whole) + no_range;
  return csv_number(std::get<double>(cell)) + no_range;
}

}  // namespace

std::string to_csv(const Table& table, const Origins& origins) {
  std::vector<bool> with_range(table.header.size());
  std::vector<std::string> header;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    with_range[column] = std::ranges::any_of(table.rows, [&](const std::vector<Cell>& row) {
      return column < row.size() && std::holds_alternative<Estimate>(row[column]);
    });
    header.push_back(csv_text(table.header[column]));
    if (with_range[column])
      header.insert(header.end(),
                    {csv_text(table.header[column] + " low"), csv_text(table.header[column] + " high")});
  }
  std::set<std::string_view> kinds;
  for (const Origin& origin : origins) kinds.emplace(origin.simulated ? "simulated" : "real");
  const std::string data = kinds.empty() ? "" : fmt::format(",{}", fmt::join(kinds, " and "));

  std::string text = fmt::format("{}{}\n", fmt::join(header, ","), data.empty() ? "" : ",data");
  for (const std::vector<Cell>& row : table.rows) {
    for (std::size_t column = 0; column < table.header.size(); ++column) {
      text +=
          (column > 0 ? "," : "") + csv_cell(column < row.size() ? row[column] : Cell{}, with_range[column]);
    }
    text += data + "\n";
  }
  return text;
}

}  // namespace roomlab::report
