#include "simulate/furnish.hpp"
#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

void add_television(Room& room) {
  Decor& decor = room.decor();
  const double screen = decor.between(0.65, 1.15);
  const Point size{screen + decor.between(0.1, 0.5), 0.48, decor.between(0.42, 0.75)};
  const auto place = room.against_wall({{size.x, size.y, size.z + screen}, 0, 0.8});
  if (!place) return;
  cabinet(*place, decor, size, decor.board());
  display(place->at(0, 0.3, size.z).turned(decor.about(8)), decor, "tv monitor", screen);
}

/// A night stand or an end table, 0.42 m wide, and perhaps a lamp.
void side_table(const Builder& place, Decor decor, bool with_lamp) {
  const double height = decor.between(0.45, 0.6);
  if (decor.chance(0.6)) {
    cabinet(place, decor, {0.42, 0.4, height}, decor.board());
  } else {
    table(place.at(0, 0.22), decor, "table", {0.42, 0.42, height});
  }
  const Builder top = place.at(0, 0.22, height);
  if (with_lamp) {
    lamp(top, decor, decor.between(0.42, 0.65));
  } else {
    clutter(top, decor, 0.2, 0.1, 2);
  }
}

/// Side tables on neither, either or both sides of a piece of this width.
void flank(const Builder& place, Decor& decor, double width, double chance) {
  const Decor pair = decor.fork();
  for (const double side : {-1.0, 1.0}) {
    if (decor.chance(chance)) side_table(place.at(side * (width / 2 + 0.28), 0), pair, decor.chance(0.6));
  }
}

void add_dining_table(Room& room, Point size, double margin) {
  Decor& decor = room.decor();
  for (; size.x > 0.75; size.x -= 0.25) {
    const auto place = room.in_the_open(size + Point(2 * kChairRoom, 2 * kChairRoom, 0.2), margin);
    if (!place) continue;
    table_with_chairs(*place, decor, "dining table", size, false);
    if (decor.chance(0.3)) rug(*place, decor, size.x + 0.9, size.y + 0.9);
    if (decor.chance(0.15)) potted_plant(place->at(0, 0, size.z), decor, 0.42);
    if (decor.chance(0.45))
      pendant_lamp(place->at(0, 0, room.shell().height), decor, room.shell().height - 1.75);
    return;
  }
}

/// Tries shorter and shorter counters until one fits.
void add_counter(Room& room, Counter counter, const Material& front) {
  for (; counter.width > 1.25; counter.width -= 0.3) {
    if (const auto place = room.against_wall({{counter.width, 0.62, 2.22}, 0, 0.75})) {
      kitchen_counter(*place, room.decor(), counter, front);
      return;
    }
  }
}

}  // namespace

void furnish_living_room(Room& room) {
  Decor& decor = room.decor();
  const double width = decor.between(1.7, 2.4);
  if (const auto place = room.against_wall({{width + 1, 0.9, 1.15}, 0, 1.2})) {
    sofa(*place, decor, width);
    flank(*place, decor, width, 0.5);
    const Point size{decor.between(0.8, 1.2), 0.55, decor.between(0.36, 0.46)};
    const Builder front = place->at(decor.about(0.2), 1.6);
    if (decor.chance(0.8)) {
      table(front, decor, "table", size);
      clutter(front.at(0, 0, size.z), decor, size.x - 0.3, 0.2, 3);
    }
    if (decor.chance(0.55)) rug(front, decor, width, 1.3);
  }
  if (decor.chance(0.75)) add_television(room);
  using enum Extra;
  add_extras(room, {{sofa, 0.35},
                    {armchair, 0.45, 2},
                    {window, 0.75, 2},
                    {shelf, 0.55},
                    {cabinet, 0.5},
                    {lamp, 0.55},
                    {plant, 0.45, 2},
                    {door, 0.25},
                    {chair, 0.15},
                    {cartons, 0.1},
                    {clock, 0.2},
                    {picture, 0.6, 3}});
}

void furnish_dining_room(Room& room) {
  Decor& decor = room.decor();
  add_dining_table(room, {decor.between(1.4, 2.2), decor.between(0.85, 1.05), 0.75}, 0.3);
  if (decor.chance(0.1)) add_television(room);
  using enum Extra;
  add_extras(room, {{window, 0.85},
                    {cabinet, 0.6, 2},
                    {wardrobe, 0.3},
                    {shelf, 0.25},
                    {plant, 0.45},
                    {lamp, 0.25},
                    {chair, 0.25},
                    {sofa, 0.08},
                    {door, 0.3},
                    {clock, 0.25},
                    {picture, 0.6, 3}});
}

void furnish_bedroom(Room& room) {
  Decor& decor = room.decor();
  const double width = decor.chance(0.7) ? decor.between(1.4, 1.8) : decor.between(0.9, 1.1);
  if (const auto place = room.against_wall({{width + 1, 2.1, 1.15}, 0, 0.4})) {
    bed(*place, decor, width);
    flank(*place, decor, width, 0.75);
    if (decor.chance(0.3)) rug(place->at(0, 1.7), decor, width + 0.9, 1.4);
  }
  if (decor.chance(0.25)) add_television(room);
  if (decor.chance(0.2)) {
    if (const auto place = room.against_wall({{1.2, kWorkPlaceDepth, 1.2}, 0, 0}))
      work_place(*place, decor, Building::home, 1.2);
  }
  using enum Extra;
  add_extras(room, {{wardrobe, 0.7},
                    {window, 0.9},
                    {cabinet, 0.6},
                    {shelf, 0.3},
                    {chair, 0.3},
                    {armchair, 0.15},
                    {lamp, 0.2},
                    {plant, 0.4},
                    {cartons, 0.2},
                    {bin, 0.2},
                    {door, 0.2},
                    {clock, 0.15},
                    {picture, 0.55, 3}});
}

void furnish_kitchen(Room& room) {
  Decor& decor = room.decor();
  const Material front = decor.board();
  const bool microwave = decor.chance(0.8);
  add_counter(room, {decor.between(2.5, 3.6), true, true, microwave}, front);
  const double width = decor.between(0.6, 0.85);
  if (const auto place = room.against_wall({{width, 0.72, 1.95}, 0, 0.7})) fridge(*place, decor, width);
  if (decor.chance(0.6)) add_counter(room, {decor.between(1.3, 2.2)}, front);
  if (decor.chance(0.4)) add_dining_table(room, {1.05, 0.72, 0.75}, 0.1);
  using enum Extra;
  add_extras(room, {{window, 0.85},
                    {bin, 0.7},
                    {shelf, 0.2},
                    {cabinet, 0.25},
                    {chair, 0.2},
                    {plant, 0.45},
                    {towel, 0.3},
                    {cartons, 0.15},
                    {door, 0.2},
                    {clock, 0.35},
                    {picture, 0.45, 2}});
}

void furnish_bathroom(Room& room) {
  Decor& decor = room.decor();
  if (const auto place = room.against_wall({{0.7, 0.72, 1.1}})) toilet(*place, decor.fork());
  if (const auto place = room.against_wall({{0.7, 0.5, 2}})) washbasin(*place, decor.fork());
  if (decor.chance(0.75)) {
    const Point size{decor.between(1.5, 1.75), 0.72, decor.between(0.5, 0.6)};
    if (const auto place = room.against_wall({{size.x, size.y, 2}, 0, 0.3})) bathtub(*place, decor, size);
  }
  using enum Extra;
  add_extras(room, {{towel, 0.75, 2},
                    {window, 0.85},
                    {cabinet, 0.6},
                    {bin, 0.7},
                    {shelf, 0.4},
                    {plant, 0.5},
                    {cartons, 0.3},
                    {picture, 0.55, 3}});
  if (const auto place = room.in_the_open({0.8, 0.5, 0}, 0.6); place && decor.chance(0.8))
    rug(*place, decor, 0.8, 0.5);
}

}  // namespace roomlab::simulate
