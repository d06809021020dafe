#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

constexpr double kWorktop = 0.9;

/// A row of books that starts at the left end of a shelf.
void books(const Builder& shelf, Decor& decor, double width, double depth, double headroom) {
  const double end = width * std::min(decor.between(-0.1, 0.8), 0.5);
  for (double x = -width / 2; x + 0.09 < end;) {
    const Point size{decor.between(0.035, 0.09), depth * decor.between(0.6, 0.85),
                     headroom * decor.between(0.6, 0.9)};
    shelf.box({x + size.x / 2, size.y / 2, 0}, size, decor.bright());
    x += size.x + 0.003;
  }
}

void cooker(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("stove");
  const Material body = decor.casing(), black = decor.dark_glass();
  b.box({0, 0.31, 0}, {width - 0.01, 0.62, kWorktop}, body);
  b.panel({0, 0.623, 0.28}, width - 0.14, 0.34, black);
  b.rod({0.06 - width / 2, 0.65, 0.69}, {width / 2 - 0.06, 0.65, 0.69}, 0.012, decor.metal());
  for (const double x : {-0.2, -0.07, 0.07, 0.2}) b.box({x, 0.63, 0.79}, {0.04, 0.03, 0.04}, black);
  for (const double x : {-0.14, 0.14}) {
    for (const double y : {0.18, 0.45}) b.cylinder({x, y, kWorktop}, 0.09, 0.012, black);
  }
  if (decor.chance(0.5))
    place.item("pot").cylinder({0.14, 0.45, kWorktop + 0.012}, 0.11, 0.13, decor.metal());
  const Builder hood = place.item();
  hood.box({0, 0.24, 1.58}, {width - 0.01, 0.48, 0.08}, body);
  hood.box({0, 0.13, 1.66}, {0.26, 0.26, 0.55}, body);
}

/// A length of worktop with a bowl let into it, over a cupboard.
void sink_unit(const Builder& place, Decor& decor, double width, const Material& front, const Material& top) {
  constexpr double kBowl = 0.15;
  cabinet(place, decor, {width, 0.58, kWorktop - kBowl - 0.01}, front);
  const double half = std::min(width / 2 - 0.06, decor.between(0.22, 0.34));
  const std::array bowl{cv::Rect2d(-half, 0.15, 2 * half, 0.38)};
  const Builder unit = place.item();
  unit.panel({0, 0.59, kWorktop - kBowl - 0.01}, width, kBowl, front);
  unit.panel({0, 0.62, kWorktop - 0.04}, width, 0.04, top);
  unit.quad({-width / 2, 0, kWorktop}, {0, 0.59, 0}, {0, 0, -kBowl - 0.01}, front);
  unit.quad({width / 2, 0, kWorktop}, {0, 0, -kBowl - 0.01}, {0, 0.59, 0}, front);
  unit.at(0, 0, kWorktop).sheet({-width / 2, 0, width, 0.62}, bowl, top);

  const Builder b = place.item("sink").at(0, 0, kWorktop + 0.004);
  const Material steel = decor.chance(0.7) ? grey(0.66F, 0.7F) : decor.porcelain();
  b.sheet({-half - 0.04, 0.06, 2 * half + 0.08, 0.51}, bowl, steel);
  // The bowl is an item of its own, or the worktop would count as hiding most of the sink.
  b.item().hollow(bowl[0], kBowl, plain(steel.base * 0.8, 0.6F));
  tap(b.at(0, 0.1), decor);
}

}  // namespace

void table(const Builder& place, Decor& decor, std::string_view name, const Point& size) {
  const Builder b = place.item(name);
  const int design = decor.design(4);
  const double thickness = decor.between(0.025, 0.055), under = size.z - thickness;
  const Material top = decor.board(), legs = design == 2 || decor.chance(0.25) ? decor.metal() : top;
  b.box({0, 0, under}, {size.x, size.y, thickness}, top);
  const double leg = design == 2 ? 0.035 : decor.between(0.05, 0.08);
  for (const double side : {-1.0, 1.0}) {
    const double x = side * (size.x / 2 - 0.07), y = size.y / 2 - 0.07;
    if (design == 0) {
      b.box({x, 0, 0}, {0.035, size.y * 0.85, under}, legs);
    } else if (design == 3) {
      b.box({x * 0.6, 0, 0}, {0.1, 0.14, under}, legs);
      b.box({x * 0.6, 0, 0}, {0.12, size.y * 0.7, 0.05}, legs);
    } else {
      b.box({x, y, 0}, {leg, leg, under}, legs);
      b.box({x, -y, 0}, {leg, leg, under}, legs);
    }
  }
  if (design == 1) b.box({0, 0, under - 0.08}, {size.x - 0.12, size.y - 0.12, 0.08}, legs);
}

void cabinet(const Builder& place, Decor& decor, const Point& size, const Material& front) {
  const Builder b = place.item("cabinet");
  const Material handle = decor.metal();
  b.box({0, size.y / 2 - 0.01, 0}, {size.x, size.y - 0.02, size.z}, front);
  b.panel({0, size.y - 0.018, 0.02}, size.x - 0.02, size.z - 0.04, plain(front.figure * 0.55));
  const int columns = std::max(1, cvRound(size.x / decor.between(0.4, 0.6)));
  const bool drawers = size.z < 1.4 && size.y > 0.36 && decor.chance(0.45);
  const int rows = drawers ? std::max(2, cvRound(size.z / 0.26)) : 1;
  const double width = size.x / columns, height = size.z / rows;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      const Builder leaf = b.at(width * (column + 0.5) - size.x / 2, size.y, height * row);
      leaf.box({0, -0.008, 0.007}, {width - 0.014, 0.016, height - 0.014}, front);
      if (drawers) {
        leaf.box({0, 0.012, height * 0.6}, {0.14, 0.024, 0.018}, handle);
      } else {
        leaf.box({(column % 2 == 0 ? 1 : -1) * (width / 2 - 0.05), 0.012, height * 0.48},
                 {0.018, 0.024, 0.14}, handle);
      }
    }
  }
}

void bookshelf(const Builder& place, Decor& decor, const Point& size) {
  const Builder b = place.item("shelf");
  const Material board = decor.board();
  b.panel({0, 0.015, 0}, size.x, size.z, plain(board.figure * 0.7));
  for (const double side : {-0.5, 0.5})
    b.box({side * (size.x - 0.025), size.y / 2, 0}, {0.025, size.y, size.z}, board);
  const int levels = std::max(2, cvRound(size.z / decor.between(0.32, 0.42)));
  const double pitch = (size.z - 0.025) / levels;
  for (int level = 0; level <= levels; ++level) {
    b.box({0, size.y / 2, level * pitch}, {size.x - 0.05, size.y, 0.025}, board);
    if (level == levels || decor.chance(0.15)) continue;
    books(b.at(0, 0.02, level * pitch + 0.025), decor, size.x - 0.06, size.y, pitch - 0.03);
  }
}

void kitchen_counter(const Builder& place, Decor& decor, const Counter& counter, const Material& front) {
  enum class Unit { cupboard, sink, cooker, microwave };
  std::vector<Unit> units(std::max(1, static_cast<int>(counter.width / 0.62)), Unit::cupboard);
  const int count = static_cast<int>(units.size());
  int next = decor.count(0, count - 1);
  if (counter.sink) units[next++ % count] = Unit::sink;
  if (counter.microwave && count > 1) units[next++ % count] = Unit::microwave;
  if (counter.cooker && count > 2) units[next % count] = Unit::cooker;

  const Material top = decor.board();
  const double width = counter.width / count;
  const Decor doors = decor.fork();
  for (int i = 0; i < count; ++i) {
    const Builder b = place.at(width * (i + 0.5) - counter.width / 2, 0);
    if (units[i] == Unit::cooker) {
      cooker(b, decor, width);
      continue;
    }
    if (Decor same = doors; decor.chance(0.8)) cabinet(b.at(0, 0, 1.48), same, {width, 0.33, 0.7}, front);
    if (units[i] == Unit::sink) {
      sink_unit(b, decor, width, front, top);
      continue;
    }
    cabinet(b, decor, {width, 0.59, kWorktop - 0.04}, front);
    b.item().box({0, 0.31, kWorktop - 0.04}, {width, 0.62, 0.04}, top);
    if (units[i] == Unit::microwave) {
      microwave(b.at(0, 0.27, kWorktop), decor);
    } else {
      clutter(b.at(0, 0.25, kWorktop), decor, width - 0.2, 0.3, 4);
    }
  }
}

}  // namespace roomlab::simulate
