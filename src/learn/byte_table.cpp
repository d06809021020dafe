#include "roomlab/learn/byte_table.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace roomlab::learn {
namespace {

constexpr std::size_t kTile = 16;
using TileRow = std::uint8_t __attribute__((vector_size(kTile)));
using Tile = std::array<TileRow, kTile>;

/// Interleaves the upper half of the rows with the lower. Doing so four times transposes a tile.
[[gnu::always_inline]] inline Tile riffle(const Tile& tile) {
  Tile result;
  for (std::size_t i = 0; i < kTile / 2; ++i) {
    const TileRow a = tile[i];
    const TileRow b = tile[i + kTile / 2];
    result[2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    result[2 * i + 1] =
        __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  }
  return result;
}

void transpose_tile(const std::uint8_t* from, std::size_t from_pitch, std::uint8_t* to,
                    std::size_t to_pitch) {
  Tile tile;
  for (std::size_t i = 0; i < kTile; ++i) std::memcpy(&tile[i], from + i * from_pitch, kTile);
  tile = riffle(riffle(riffle(riffle(tile))));
  for (std::size_t i = 0; i < kTile; ++i) std::memcpy(to + i * to_pitch, &tile[i], kTile);
}

void transpose_bytes(const std::uint8_t* from, std::size_t rows, std::size_t columns, std::uint8_t* to,
                     std::size_t to_pitch) {
  if (rows < kTile || columns < kTile) {
    for (std::size_t j = 0; j < columns; ++j) {
      for (std::size_t i = 0; i < rows; ++i) to[j * to_pitch + i] = from[i * columns + j];
    }
    return;
  }
  // A band of rows fills whole cache lines of each column. The last tiles overlap their neighbours.
  for (std::size_t band = 0; band < rows; band += kRowBlock) {
    for (std::size_t column = 0; column < columns; column += kTile) {
      for (std::size_t row = band; row < std::min(rows, band + kRowBlock); row += kTile) {
        const std::size_t i = std::min(row, rows - kTile);
        const std::size_t j = std::min(column, columns - kTile);
        transpose_tile(from + i * columns + j, columns, to + j * to_pitch + i, to_pitch);
      }
    }
  }
}

}  // namespace

// An odd number of blocks keeps the columns from competing for the same cache sets. The block at the
// end lets a view start part of the way down a column.
ByteTable::ByteTable(std::size_t rows, std::size_t columns)
    : rows_(rows),
      columns_(columns),
      pitch_(whole_blocks(rows) | kRowBlock),
      values_(new std::uint8_t[pitch_ * columns + kRowBlock]) {}

void ByteTable::set(std::size_t first_row, std::size_t first_column, std::size_t count,
                    std::span<const std::uint8_t> values) {
  transpose_bytes(values.data(), values.size() / count, count, column(first_column) + first_row, pitch_);
}

Columns ByteTable::view() const {
  Columns view{std::vector<const std::uint8_t*>(columns_), rows_};
  for (std::size_t j = 0; j < columns_; ++j) view.starts[j] = values_.get() + j * pitch_;
  return view;
}

ByteTable table_of_rows(std::span<const std::uint8_t> values, std::size_t columns) {
  ByteTable table(values.size() / columns, columns);
  table.set(0, 0, columns, values);
  return table;
}

}  // namespace roomlab::learn
