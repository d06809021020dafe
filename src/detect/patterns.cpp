#include "detect/patterns.hpp"

#include <array>
#include <cstring>

#include "detect/windows.hpp"

namespace roomlab::detect {
namespace {

// Eight channels at a time.
using Levels = std::int16_t __attribute__((vector_size(16)));
using LevelBytes = std::uint8_t __attribute__((vector_size(8)));

}  // namespace

void write_patterns(const std::uint8_t* pieces, int channels, std::uint8_t* patterns) {
  constexpr int kAcross = kPieces + 2;
  for (int c = 0; c < channels; c += static_cast<int>(sizeof(LevelBytes))) {
    const auto piece = [&](int x, int y) {
      LevelBytes bytes;
      std::memcpy(&bytes, pieces + (y * kAcross + x) * channels + c, sizeof(bytes));
      return __builtin_convertvector(bytes, Levels);
    };
    // Each of these is a total over four pieces. Rows and columns 0 and 5 are the margin.
    const auto square = [&](int x, int y) {
      return piece(x, y) + piece(x + 1, y) + piece(x, y + 1) + piece(x + 1, y + 1);
    };
    std::array<Levels, kAcross> rows;
    std::array<Levels, kAcross> columns;
    for (int i = 0; i < kAcross; ++i) {
      rows[i] = piece(1, i) + piece(2, i) + piece(3, i) + piece(4, i);
      columns[i] = piece(i, 1) + piece(i, 2) + piece(i, 3) + piece(i, 4);
    }
    const Levels whole = (rows[1] + rows[2] + rows[3] + rows[4]) >> 2;
    const Levels centre = square(2, 2);

    std::uint8_t* next = patterns + c;
    const auto put = [&](Levels values) {
      values = values < 0 ? 0 : values;
      const LevelBytes bytes = __builtin_convertvector(values > 255 ? 255 : values, LevelBytes);
      std::memcpy(next, &bytes, sizeof(bytes));
      next += channels;
    };
    const auto mean = [&](Levels total) { put(total >> 2); };
    const auto contrast = [&](Levels total, Levels other) { put(128 + ((total - other) >> 2)); };
    for (const Levels& row : rows) mean(row);
    for (const Levels& column : columns) mean(column);
    for (const Levels total : {centre, (rows[1] + rows[2]) >> 1, (rows[3] + rows[4]) >> 1}) mean(total);
    for (int y = 1; y < kAcross; ++y) contrast(rows[y - 1], rows[y]);
    contrast(columns[1], columns[0]);
    contrast(columns[4], columns[5]);
    contrast(columns[1], columns[4]);
    contrast((columns[1] + columns[4]) >> 1, (columns[0] + columns[5]) >> 1);
    contrast((columns[2] + columns[3]) >> 1, (columns[1] + columns[4]) >> 1);
    contrast(centre, whole);
    contrast(whole, (rows[0] + rows[5] + columns[0] + columns[5]) >> 2);
  }
}

}  // namespace roomlab::detect
