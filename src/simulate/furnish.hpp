#pragma once

// What goes into each type of room.

#include "simulate/room.hpp"

namespace roomlab::simulate {

// furnish_office.cpp
void furnish_office(Room& room);
void furnish_hall(Room& room);
void furnish_conference_room(Room& room);
void furnish_washroom(Room& room);

// furnish_home.cpp
void furnish_living_room(Room& room);
void furnish_dining_room(Room& room);
void furnish_bedroom(Room& room);
void furnish_kitchen(Room& room);
void furnish_bathroom(Room& room);

// furnish.cpp: what rooms of many types share.

/// Pieces that any room may have.
enum class Extra {
  window,
  picture,
  board,
  clock,
  door,
  shelf,
  cabinet,
  wardrobe,
  chair,
  armchair,
  sofa,
  bench,
  plant,
  lamp,
  bin,
  cartons,
  coats,
  towel,
};

struct Chance {
  Extra extra;
  double probability = 1;
  int attempts = 1;
};

/// Adds the pieces that chance picks and that fit, in order. Some rooms are barer than others.
void add_extras(Room& room, std::initializer_list<Chance> chances);

/// A free-standing table with matching chairs around it, not all of them tidy.
void table_with_chairs(const Builder& place, Decor& decor, std::string_view name, const Point& size,
                       bool swivel);
/// What such a table needs on each side for its chairs.
inline constexpr double kChairRoom = 0.5;

/// A desk against a wall, with a computer and a chair.
void work_place(const Builder& place, Decor& decor, Building building, double width);
inline constexpr double kWorkPlaceDepth = 1.5;

}  // namespace roomlab::simulate
