#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace roomlab::corpus {

/// One row of a CSV file. Columns are found however their names are spelled, and a name may give
/// alternatives, best first: "scene|label".
struct CsvRow {
  std::filesystem::path file{};
  std::size_t line = 0;
  char delimiter = ',';
  std::vector<std::string> header{};
  std::vector<std::string> cells{};  ///< As many as the header has, without surrounding spaces.

  std::optional<std::size_t> column(std::string_view name) const;
  /// Empty if the file has no such column.
  std::string_view operator[](std::string_view name) const;
  /// These throw InputError, naming the file, line and column, if the cell is empty or no finite number.
  const std::string& text(std::string_view name) const;
  double number(std::string_view name) const;
  double number(std::size_t index) const;
  /// "file:line", to start a message with.
  std::string where() const;
};

/// Streams the rows of a UTF-8 file whose cells are parted by commas, semicolons or tabs. The header
/// is the first line that has all the required columns; lines above it and empty rows are passed over.
void read_csv(const std::filesystem::path& path, const std::vector<std::string>& required,
              const std::function<void(const CsvRow&)>& visit);

}  // namespace roomlab::corpus
