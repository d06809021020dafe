#include "roomlab/exchange/features.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <fstream>
#include <set>

#include "roomlab/core/csv_text.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/streams.hpp"
#include "roomlab/corpus/csv.hpp"

namespace roomlab::exchange {
namespace {

ScoreTable read_feature_rows(const std::filesystem::path& file) {
  ScoreTable table;
  std::set<std::string> seen;
  corpus::read_csv(file, {"id"}, [&](const corpus::CsvRow& row) {
    if (!seen.insert(row.text("id")).second)
      throw InputError("{}: the id '{}' has a row already", row.where(), row.text("id"));
    table.items.push_back(row.text("id"));
    const std::size_t id_column = *row.column("id");
    for (std::size_t column = 0; column < row.header.size(); ++column) {
      // A column without a name is the index that pandas adds, or a spreadsheet's margin.
      if (column == id_column || row.header[column].empty()) continue;
      if (table.items.size() == 1) table.columns.push_back(row.header[column]);
      if (!std::isfinite(table.values.emplace_back(static_cast<float>(row.number(column)))))
        throw InputError("{}: {} is too large for a feature", row.where(), row.cells[column]);
    }
  });
  if (table.columns.empty()) throw InputError("{}: has no features", file.string());
  return table;
}

}  // namespace

ScoreTable read_features(const std::filesystem::path& file, const Dataset& frames) {
  std::vector<std::string> ids;
  ids.reserve(frames.size());
  for (const Record& record : frames.records) ids.push_back(record.id);

  // Files in the cache have lost their extensions, and no text starts with this byte.
  if (std::ifstream(file).get() == 0x93) {
    ScoreTable table = read_npy(file);
    if (table.items.size() != ids.size())
      throw InputError("{}: has {} rows for {} frames", file.string(), table.items.size(), ids.size());
    table.items = ids;
    return table;
  }
  const ScoreTable table = read_feature_rows(file);
  try {
    return table.select(ids);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

void write_features_csv(const std::filesystem::path& file, const ScoreTable& table) {
  write_stream(file, [&](std::ostream& text) {
    text << "id";
    for (const std::string& column : table.columns) text << ',' << csv_text(column);
    for (std::size_t i = 0; i < table.items.size(); ++i)
      text << fmt::format("\n{},{}", csv_text(table.items[i]), fmt::join(table.row(i), ","));
    text << '\n';
  });
}

}  // namespace roomlab::exchange
