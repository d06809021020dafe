#pragma once

// Features as bytes, stored column by column, so that one vector instruction tests one feature of
// up to 64 examples.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace roomlab::learn {

/// Rows are processed this many at a time.
inline constexpr std::size_t kRowBlock = 64;

inline std::size_t whole_blocks(std::size_t rows) { return (rows + kRowBlock - 1) / kRowBlock * kRowBlock; }

/// A view of a table: feature j of row i is starts[j][i]. Each column can be read up to
/// whole_blocks(rows). Columns may overlap, as the features of neighbouring windows do.
struct Columns {
  std::vector<const std::uint8_t*> starts{};
  std::size_t rows = 0;
};

class ByteTable {
 public:
  ByteTable() = default;
  /// A table whose values are not set.
  ByteTable(std::size_t rows, std::size_t columns);

  /// Sets `count` columns from `first_column`, in the rows from `first_row`, to values given row by row.
  void set(std::size_t first_row, std::size_t first_column, std::size_t count,
           std::span<const std::uint8_t> values);

  std::uint8_t* column(std::size_t j) { return values_.get() + j * pitch_; }
  Columns view() const;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t pitch_ = 0;
  std::unique_ptr<std::uint8_t[]> values_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it.
};

/// The table whose rows, each `columns` long, follow one another in `values`.
ByteTable table_of_rows(std::span<const std::uint8_t> values, std::size_t columns);

}  // namespace roomlab::learn
