#pragma once

// Everything that stands or hangs in a room. All of it faces +y. What goes against a wall has its
// origin on the floor under the middle of its back; what stands free has it under its centre.
// Sizes are (width, depth, height).

#include "simulate/builder.hpp"
#include "simulate/decor.hpp"

namespace roomlab::simulate {

// seats.cpp

/// Free-standing. Chairs made from copies of one Decor match.
void chair(const Builder& place, Decor decor);
void swivel_chair(const Builder& place, Decor decor);
/// 0.9 m deep. A narrow one is an armchair, and is labelled as a chair.
void sofa(const Builder& place, Decor& decor, double width);
/// 0.45 m deep.
void bench(const Builder& place, Decor& decor, double width);
/// 2.1 m long.
void bed(const Builder& place, Decor& decor, double width);

// cabinets.cpp

/// Free-standing.
void table(const Builder& place, Decor& decor, std::string_view name, const Point& size);
/// With doors or drawers.
void cabinet(const Builder& place, Decor& decor, const Point& size, const Material& front);
void bookshelf(const Builder& place, Decor& decor, const Point& size);
/// 0.62 m deep and 0.9 m high, with cupboards above it.
struct Counter {
  double width = 0;
  bool sink = false;
  bool cooker = false;
  bool microwave = false;
};
void kitchen_counter(const Builder& place, Decor& decor, const Counter& counter, const Material& front);

// appliances.cpp

/// Free-standing, on a foot. `name` tells a computer's monitor from a television.
void display(const Builder& place, Decor& decor, std::string_view name, double width);
/// 0.7 m deep.
void fridge(const Builder& place, Decor& decor, double width);
/// Free-standing, 0.55 m wide at most.
void microwave(const Builder& place, Decor& decor);
/// Free-standing, on a table or on the floor according to its height.
void lamp(const Builder& place, Decor& decor, double height);
/// Hangs from its origin.
void pendant_lamp(const Builder& place, Decor& decor, double drop);

// plumbing.cpp

/// 0.72 m deep.
void toilet(const Builder& place, Decor decor);
void urinal(const Builder& place, Decor decor);
/// A sink with its tap and mirror, 0.6 m wide.
void washbasin(const Builder& place, Decor decor);
void tap(const Builder& place, Decor& decor);
/// Its origin is at its own underside.
void soap_dispenser(const Builder& place, Decor decor);
void bathtub(const Builder& place, Decor& decor, const Point& size);
void towel_rail(const Builder& place, Decor& decor, double width);

// fittings.cpp. Those that hang have their origin in the middle of their lower edge.

inline constexpr double kDoorHeight = 2.05;
void door_frame(const Builder& place, double width, const Material& material);
void door(const Builder& place, Decor decor, double width);
void window(const Builder& place, Decor& decor, double width, double height);
void radiator(const Builder& place, Decor& decor, double width);
void picture(const Builder& place, Decor& decor, double width, double height);
/// A whiteboard or a notice board.
void wall_board(const Builder& place, Decor& decor, double width, double height);
void wall_clock(const Builder& place, Decor& decor, double diameter);
void projection_screen(const Builder& place, Decor& decor, double width, double height);
/// Stands on a path of straight lines, which may slope.
void railing(const Builder& place, Decor& decor, const std::vector<Point>& path);

// clutter.cpp. All of it is free-standing.

void potted_plant(const Builder& place, Decor& decor, double height);
void waste_bin(const Builder& place, Decor& decor);
void cartons(const Builder& place, Decor& decor);
void coat_stand(const Builder& place, Decor& decor);
void rug(const Builder& place, Decor& decor, double width, double depth);
/// Scatters up to `most` books, cups, bottles and papers over a surface.
void clutter(const Builder& surface, Decor& decor, double width, double depth, int most);

}  // namespace roomlab::simulate
