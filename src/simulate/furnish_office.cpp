#include "simulate/furnish.hpp"
#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

constexpr double kTread = 0.28;
constexpr double kRiser = 0.175;
constexpr double kStairWidth = 1.1;

/// A flight along a wall, rising towards +x from the height `bottom`.
void flight(const Builder& b, int steps, double bottom, const Material& material) {
  for (int i = 0; i < steps; ++i) {
    b.box({kTread * (i + 0.5 - steps / 2.0), kStairWidth / 2, bottom},
          {kTread, kStairWidth, kRiser * (i + 1)}, material);
  }
}

/// Stairs that lead up, or a well with stairs that lead down, and the railing that guards them.
void add_stairs(Room& room) {
  Decor& decor = room.decor();
  const bool down = decor.chance(0.6);
  const int steps = down ? decor.count(10, 16) : static_cast<int>(room.shell().height / kRiser);
  const double half = kTread * steps / 2, rise = kRiser * steps, edge = kStairWidth - 0.04;
  const auto place = room.against_wall({{2 * half, kStairWidth, down ? 1.1 : rise}, 0, 1});
  if (!place) return;
  const Builder b = place->item("stairs");

  flight(b, steps, down ? -rise - kRiser : 0, decor.floor());
  if (down) {
    room.open_floor();
    b.hollow({-half, 0, 2 * half, kStairWidth}, rise + kRiser, decor.wall());
    railing(b, decor, {{-half, 0.04, 0}, {-half, kStairWidth, 0}, {half, kStairWidth, 0}});
  } else {
    const int guarded = steps - 6;
    railing(
        b, decor,
        {{kTread / 2 - half, edge, kRiser}, {kTread * (guarded + 0.5) - half, edge, kRiser * (guarded + 1)}});
  }
}

/// As many places in a row along a wall as fit, up to `most`.
std::vector<Builder> row_against_wall(Room& room, int most, const Point& each) {
  for (int count = most; count > 0; --count) {
    const auto place = room.against_wall({{each.x * count, each.y, each.z}, 0, 0.9});
    if (!place) continue;
    std::vector<Builder> places;
    places.reserve(count);
    for (int i = 0; i < count; ++i) places.push_back(place->at(each.x * (i + 0.5 - count / 2.0), 0));
    return places;
  }
  return {};
}

void cubicle(const Builder& place, Decor& decor, const Material& panel, const Decor& model) {
  toilet(place, model);
  const Builder b = place.item();
  for (const double x : {-0.46, 0.46}) b.box({x, 0.7, 0.15}, {0.03, 1.4, 1.8}, panel);
  const Builder leaf = b.at(-0.43, 1.38, 0.15).turned(decor.chance(0.5) ? 0 : -80);
  leaf.box({0.42, 0, 0}, {0.84, 0.03, 1.75}, panel);
  leaf.box({0.76, 0.025, 0.85}, {0.06, 0.03, 0.06}, decor.metal());
}

}  // namespace

void furnish_office(Room& room) {
  Decor& decor = room.decor();
  const double width = decor.between(1.4, 1.8);
  if (room.shell().work_places == 2) {
    if (const auto place = room.in_the_open({width, 2 * kWorkPlaceDepth, 1.2}, 0.1)) {
      for (const double turn : {0, 180}) work_place(place->turned(turn), decor, Building::office, width);
    }
  } else if (const auto place = room.against_wall({{width, kWorkPlaceDepth, 1.2}, 0, 0.1})) {
    work_place(*place, decor, Building::office, width);
  }
  using enum Extra;
  add_extras(room, {{window, 0.9},
                    {shelf, 0.45, 2},
                    {cabinet, 0.55, 2},
                    {wardrobe, 0.35},
                    {board, 0.5},
                    {chair, 0.45},
                    {sofa, 0.08},
                    {plant, 0.35},
                    {bin, 0.7},
                    {cartons, 0.3},
                    {coats, 0.25},
                    {clock, 0.25},
                    {picture, 0.5, 2}});
}

void furnish_hall(Room& room) {
  if (room.shell().width > 2.6 && room.decor().chance(0.8)) add_stairs(room);
  using enum Extra;
  add_extras(room, {{door, 0.7, cvRound(room.shell().depth / 2)},
                    {window, 0.6, 3},
                    {bench, 0.4, 2},
                    {sofa, 0.12},
                    {board, 0.5, 3},
                    {cabinet, 0.4, 2},
                    {shelf, 0.4, 2},
                    {wardrobe, 0.25},
                    {chair, 0.3, 3},
                    {plant, 0.45, 3},
                    {bin, 0.6},
                    {cartons, 0.3},
                    {coats, 0.2},
                    {clock, 0.35},
                    {picture, 0.6, 8}});
}

void furnish_conference_room(Room& room) {
  Decor& decor = room.decor();
  const Point screen{decor.between(1.7, 2.4), 0.15, decor.between(1.25, 1.55)};
  if (decor.chance(0.9)) {
    const auto wall = static_cast<Wall>(decor.count(1, 3));
    if (const auto place = room.against_wall({screen, 0.95, 0.7, wall}))
      projection_screen(*place, decor, screen.x, screen.z);
  }
  for (Point size{decor.between(2.4, 4.2), decor.between(1, 1.5), 0.74}; size.x > 1.5; size.x -= 0.4) {
    const auto place = room.in_the_open(size + Point(2 * kChairRoom, 2 * kChairRoom, 0.2), 0.4);
    if (!place) continue;
    table_with_chairs(*place, decor, "table", size, decor.chance(0.5));
    if (decor.chance(0.4)) place->item("projector").box({0, 0, size.z}, {0.3, 0.24, 0.1}, decor.plastic());
    if (decor.chance(0.12)) display(place->at(size.x / 2 - 0.3, 0, size.z).turned(90), decor, "monitor", 0.5);
    break;
  }
  using enum Extra;
  add_extras(room, {{window, 0.7, 2},
                    {board, 0.7},
                    {clock, 0.55},
                    {cabinet, 0.5, 2},
                    {shelf, 0.3},
                    {chair, 0.3, 2},
                    {door, 0.2},
                    {plant, 0.35},
                    {bin, 0.5},
                    {coats, 0.25},
                    {cartons, 0.15},
                    {picture, 0.5, 2}});
}

void furnish_washroom(Room& room) {
  Decor& decor = room.decor();
  const Decor basins = decor.fork(), dispensers = decor.fork(), urinals = decor.fork(),
              toilets = decor.fork();
  for (const Builder& place : row_against_wall(room, decor.count(1, 3), {0.85, 0.5, 2})) {
    washbasin(place.at(-0.11, 0), basins);
    soap_dispenser(place.at(0.31, 0, 1.05), dispensers);
  }
  const Material panel = decor.board();
  if (decor.chance(0.75)) {
    const bool divided = decor.chance(0.4);
    for (const Builder& place : row_against_wall(room, decor.count(2, 4), {0.72, 0.42, 1.5})) {
      urinal(place, urinals);
      if (divided) place.item().box({0.34, 0.2, 0.55}, {0.025, 0.4, 0.85}, panel);
    }
  }
  for (const Builder& place : row_against_wall(room, decor.count(1, 2), {0.95, 1.42, 2}))
    cubicle(place, decor, panel, toilets);
  using enum Extra;
  add_extras(room, {{bin, 0.9},
                    {window, 0.8},
                    {towel, 0.6, 2},
                    {cabinet, 0.5},
                    {shelf, 0.3},
                    {board, 0.25},
                    {plant, 0.45},
                    {cartons, 0.35},
                    {picture, 0.55, 3}});
}

}  // namespace roomlab::simulate
