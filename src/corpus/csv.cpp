#include "roomlab/corpus/csv.hpp"

#include <csv.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

using Cells = std::vector<std::string>;

/// libcsv, fed a line at a time so that rows keep their line numbers.
class CsvParser {
 public:
  explicit CsvParser(char delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
  }
  ~CsvParser() { csv_free(&parser_); }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;

  /// The row that this line ends. There is none if it is blank or ends inside quotes.
  std::optional<Cells> feed(std::string_view line) {
    ended_ = false;
    for (const std::string_view piece : {line, std::string_view("\n")}) {
      csv_parse(&parser_, piece.data(), piece.size(), end_cell, end_row, this);
    }
    if (!ended_) return std::nullopt;
    return std::exchange(cells_, {});
  }

 private:
  static void end_cell(void* text, std::size_t size, void* self) {
    static_cast<CsvParser*>(self)->cells_.emplace_back(trimmed({static_cast<const char*>(text), size}));
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<CsvParser*>(self)->ended_ = true; }

  csv_parser parser_{};
  Cells cells_;
  bool ended_ = false;
};

void drop_trailing_blanks(Cells& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::optional<std::size_t> find_column(const Cells& header, std::string_view names) {
  if (const auto exact = std::ranges::find(header, names); exact != header.end())
    return exact - header.begin();
  for (const std::string_view name : split_words(names, "|")) {
    if (const std::optional<int> index = find_label(header, name)) return index;
  }
  return std::nullopt;
}

/// Makes the line the header, if some delimiter gives it the required columns.
bool take_header(std::string_view line, const Cells& required, CsvRow& row) {
  for (const char delimiter : {',', ';', '\t'}) {
    Cells cells = CsvParser(delimiter).feed(line).value_or(Cells{});
    const auto is_there = [&](const std::string& name) { return find_column(cells, name).has_value(); };
    if (cells.size() > row.header.size() && std::ranges::all_of(required, is_there)) {
      row.header = std::move(cells);
      row.delimiter = delimiter;
    }
  }
  drop_trailing_blanks(row.header);
  for (std::set<std::string> keys; const std::string& name : row.header) {
    if (name.empty() || keys.insert(name).second) continue;
    throw InputError("{}: the column '{}' occurs twice", row.where(), name);
  }
  return !row.header.empty();
}

}  // namespace

std::optional<std::size_t> CsvRow::column(std::string_view name) const { return find_column(header, name); }

std::string_view CsvRow::operator[](std::string_view name) const {
  const std::optional<std::size_t> index = column(name);
  return index ? std::string_view(cells[*index]) : "";
}

const std::string& CsvRow::text(std::string_view name) const {
  if ((*this)[name].empty()) throw InputError("{}: the column '{}' is empty", where(), name);
  return cells[*column(name)];
}

double CsvRow::number(std::string_view name) const {
  text(name);
  return number(*column(name));
}

double CsvRow::number(std::size_t index) const {
  // Spreadsheets part cells by semicolons exactly where the comma is the decimal mark.
  std::string digits = cells[index];
  if (delimiter == ';') std::ranges::replace(digits, ',', '.');
  const std::optional<double> value = parse_number(digits);
  if (!value || !std::isfinite(*value)) {
    throw InputError("{}: '{}' in the column '{}' is not a number", where(), cells[index], header[index]);
  }
  return *value;
}

std::string CsvRow::where() const { return fmt::format("{}:{}", file.string(), line); }

void read_csv(const std::filesystem::path& path, const std::vector<std::string>& required,
              const std::function<void(const CsvRow&)>& visit) {
  constexpr std::size_t kLastHeaderLine = 50;
  CsvRow row{.file = path};
  std::optional<CsvParser> parser;
  bool in_quotes = false;
  read_lines(path, [&](std::string_view line, std::size_t number) {
    if (!in_quotes) row.line = number;
    if (!parser) {
      if (number <= kLastHeaderLine && take_header(line, required, row)) parser.emplace(row.delimiter);
      return;
    }
    if (!in_quotes && trimmed(line).empty()) return;
    std::optional<Cells> cells = parser->feed(line);
    in_quotes = !cells;
    if (in_quotes) return;
    drop_trailing_blanks(*cells);
    if (cells->empty() || *cells == row.header) return;
    if (cells->size() > row.header.size()) {
      throw InputError("{}: has {} cells, but the header has {}; put quotes around a cell that holds '{}'",
                       row.where(), cells->size(), row.header.size(), row.delimiter);
    }
    row.cells = std::move(*cells);
    row.cells.resize(row.header.size());
    visit(row);
  });
  if (!parser)
    throw InputError("{}:1: needs a header with the columns: {}", path.string(), fmt::join(required, ", "));
  if (in_quotes) throw InputError("{}: a quote is opened and never closed", row.where());
}

}  // namespace roomlab::corpus
