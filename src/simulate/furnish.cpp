#include "simulate/furnish.hpp"

#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

void add_window(Room& room) {
  Decor& decor = room.decor();
  const Point size{decor.between(0.9, 2), 0.13, decor.between(1, 1.3)};
  const auto place = room.against_wall({size, 0.95, 0.4});
  if (place) window(*place, decor, size.x, size.z - 0.06);
  if (place && decor.chance(0.4)) radiator(place->at(0, 0, -0.95), decor, size.x * 0.8);
}

void add_hanging(Room& room, Extra extra) {
  Decor& decor = room.decor();
  const auto hang = [&room](const Point& size, double bottom) {
    return room.against_wall({size, bottom, 0.45});
  };
  if (extra == Extra::picture) {
    const Point size{decor.between(0.35, 1), 0.05, decor.between(0.4, 0.75)};
    if (const auto place = hang(size, decor.between(1.2, 1.5))) picture(*place, decor, size.x, size.z);
  } else if (extra == Extra::board) {
    const Point size{decor.between(0.9, 1.8), 0.07, decor.between(0.7, 1.1)};
    if (const auto place = hang(size, 1.02)) wall_board(*place, decor, size.x, size.z);
  } else if (extra == Extra::clock) {
    const double diameter = decor.between(0.28, 0.42);
    if (const auto place = hang({diameter + 0.1, 0.05, diameter}, decor.between(1.65, 2)))
      wall_clock(*place, decor, diameter);
  } else if (const auto place = hang({0.6, 0.1, 0.65}, 0.7)) {
    towel_rail(*place, decor, 0.6);
  }
}

/// A low cabinet, and what stands on it.
void add_sideboard(Room& room) {
  Decor& decor = room.decor();
  const Point size{decor.between(0.5, 1.5), 0.42, decor.between(0.65, 0.94)};
  const auto place = room.against_wall({size});
  if (!place) return;
  cabinet(*place, decor, size, decor.board());
  const Builder top = place->at(0, 0.24, size.z);
  clutter(top, decor, size.x - 0.25, 0.1, 3);
  if (decor.chance(0.15)) potted_plant(top.at(size.x / 2 - 0.15, 0), decor, decor.between(0.4, 0.6));
  if (room.shell().building == Building::home && decor.chance(0.2))
    lamp(top.at(0.15 - size.x / 2, 0), decor, decor.between(0.42, 0.6));
}

void add_extra(Room& room, Extra extra) {
  Decor& decor = room.decor();
  // Small free-standing pieces keep to the walls as well.
  const auto stand = [&room](double width, double height) -> std::optional<Builder> {
    const auto place = room.against_wall({{width, width, height}, 0, 0.1});
    return place ? std::optional(place->at(0, width / 2)) : std::nullopt;
  };
  const double share = decor.between(0, 1);
  switch (extra) {
    case Extra::window:
      add_window(room);
      break;
    case Extra::picture:
    case Extra::board:
    case Extra::clock:
    case Extra::towel:
      add_hanging(room, extra);
      break;
    case Extra::door:
      if (const auto place = room.against_wall({{1.3, 0.06, kDoorHeight + 0.1}, 0, 0.9}))
        door(*place, decor.fork(), 0.8 + 0.2 * share);
      break;
    case Extra::shelf: {
      const Point size{0.7 + 0.6 * share, 0.32, decor.between(1.1, 2.1)};
      if (const auto place = room.against_wall({size})) bookshelf(*place, decor, size);
      break;
    }
    case Extra::cabinet:
      add_sideboard(room);
      break;
    case Extra::wardrobe: {
      const Point size{0.8 + 0.8 * share, decor.between(0.42, 0.6), decor.between(1.8, 2.15)};
      if (const auto place = room.against_wall({size})) cabinet(*place, decor, size, decor.board());
      break;
    }
    case Extra::chair:
      if (const auto place = stand(0.66, 0.94)) chair(place->turned(50 * share - 25), decor.fork());
      break;
    case Extra::armchair:
    case Extra::sofa: {
      const double width = extra == Extra::sofa ? 1.45 + 0.5 * share : 0.85 + 0.15 * share;
      if (const auto place = room.against_wall({{width, 0.9, 0.94}})) sofa(*place, decor, width);
      break;
    }
    case Extra::bench:
      if (const auto place = room.against_wall({{1.1 + share, 0.45, 0.8}})) bench(*place, decor, 1.1 + share);
      break;
    case Extra::plant:
      if (const auto place = stand(0.65, 1.5)) potted_plant(*place, decor, 0.75 + 0.75 * share);
      break;
    case Extra::lamp:
      if (const auto place = stand(0.5, 1.75)) lamp(*place, decor, 1.35 + 0.4 * share);
      break;
    case Extra::bin:
      if (const auto place = stand(0.36, 0.55)) waste_bin(*place, decor);
      break;
    case Extra::cartons:
      if (const auto place = stand(0.5, 0.94)) cartons(*place, decor);
      break;
    case Extra::coats:
      if (const auto place = stand(0.55, 1.8)) coat_stand(*place, decor);
      break;
  }
}

}  // namespace

void add_extras(Room& room, std::initializer_list<Chance> chances) {
  const double fullness = room.decor().between(0.6, 1.5);
  for (const auto& [extra, probability, attempts] : chances) {
    for (int i = 0; i < attempts; ++i) {
      if (room.decor().chance(probability * fullness)) add_extra(room, extra);
    }
  }
}

void table_with_chairs(const Builder& place, Decor& decor, std::string_view name, const Point& size,
                       bool swivel) {
  table(place, decor, name, size);
  clutter(place.at(0, 0, size.z), decor, size.x - 0.3, size.y - 0.4, 5);
  const Decor set = decor.fork();
  const auto seat = [&](const Builder& edge) {
    if (decor.chance(0.1)) return;
    const Builder pulled_out = edge.at(0, -decor.between(0, 0.22));
    (swivel ? swivel_chair : chair)(pulled_out.turned(decor.about(swivel ? 30 : 14)), set);
  };
  const int per_side = static_cast<int>(size.x / 0.62);
  const bool at_ends = decor.chance(0.6);
  for (const double turn : {0, 180}) {
    const Builder half = place.turned(turn);
    for (int i = 0; i < per_side; ++i)
      seat(half.at((size.x - 0.1) * ((i + 0.5) / per_side - 0.5), -size.y / 2));
    if (at_ends) seat(half.turned(90).at(0, -size.x / 2));
  }
}

void work_place(const Builder& place, Decor& decor, Building building, double width) {
  constexpr double kTop = 0.74, kDepth = 0.78;
  table(place.at(0, kDepth / 2), decor, "desk", {width, kDepth, kTop});
  const double side = decor.chance(0.5) ? 1 : -1;
  if (decor.chance(0.6))
    cabinet(place.at(side * (width / 2 - 0.34), 0.12), decor, {0.4, 0.58, 0.6}, decor.board());

  const Builder top = place.at(0, 0, kTop);
  const std::string_view name = building == Building::office ? "monitor" : "tv monitor";
  const double screen = decor.between(0.42, 0.58), x = -side * decor.between(0, 0.2);
  const Decor model = decor.fork();
  const int displays = width > 1.5 && decor.chance(0.25) ? 2 : 1;
  for (int i = 0; i < displays; ++i) {
    Decor same = model;
    display(top.at(x + side * i * (screen + 0.03), 0.27).turned(side * i * 15 + decor.about(10)), same, name,
            screen);
  }
  top.item("keyboard").at(x, 0.58).turned(decor.about(8)).box({}, {0.43, 0.15, 0.025}, decor.plastic());
  for (const double end : {-1.0, 1.0}) clutter(top.at(end * (width / 2 - 0.22), 0.5), decor, 0.25, 0.3, 2);
  if (decor.chance(0.25)) lamp(top.at(-side * (width / 2 - 0.14), 0.18), decor, 0.45);

  const Builder seat = place.at(x, kDepth + decor.between(0.1, 0.35));
  const bool swivel = decor.chance(0.8);
  const Builder facing = seat.turned(180 + decor.about(swivel ? 60 : 20));
  (swivel ? swivel_chair : chair)(facing, decor.fork());
}

}  // namespace roomlab::simulate
