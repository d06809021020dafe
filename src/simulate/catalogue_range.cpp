#include "simulate/catalogue_range.hpp"

#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

Point size_between(Decor& decor, const Point& least, const Point& most) {
  return {decor.between(least.x, most.x), decor.between(least.y, most.y), decor.between(least.z, most.z)};
}

void any_stool(const Builder& place, Decor& decor) {
  const Builder b = place.item("stool");
  const double height = decor.between(0.42, 0.75), radius = decor.between(0.15, 0.19);
  const double splay = decor.between(0.9, 1.35) * radius;
  const int legs = decor.count(3, 4);
  const Material seat = decor.board(), frame = decor.chance(0.5) ? decor.metal() : seat;
  b.cylinder({0, 0, height}, radius, decor.between(0.03, 0.07), seat);
  for (int leg = 0; leg < legs; ++leg) {
    b.turned(45 + 360.0 * leg / legs).rod({splay, 0, 0}, {0.75 * radius, 0, height}, 0.018, frame);
  }
}

void any_table(const Builder& place, Decor& decor) {
  table(place, decor, "table", size_between(decor, {0.7, 0.6, 0.5}, {1.8, 0.95, 0.78}));
}
void any_chair(const Builder& place, Decor& decor) {
  (decor.chance(0.3) ? swivel_chair : chair)(place, decor.fork());
}
void any_armchair(const Builder& place, Decor& decor) { sofa(place, decor, decor.between(0.8, 1.1)); }
void any_sofa(const Builder& place, Decor& decor) { sofa(place, decor, decor.between(1.6, 2.3)); }
void any_bench(const Builder& place, Decor& decor) { bench(place, decor, decor.between(1, 1.7)); }
void any_bed(const Builder& place, Decor& decor) { bed(place, decor, decor.between(0.9, 1.7)); }
void any_lamp(const Builder& place, Decor& decor) { lamp(place, decor, decor.between(0.7, 1.7)); }
void any_wardrobe(const Builder& place, Decor& decor) {
  const Point size = size_between(decor, {0.8, 0.55, 1.8}, {1.5, 0.6, 2.1});
  cabinet(place, decor, size, decor.board());
}
void any_cabinet(const Builder& place, Decor& decor) {
  const Point size = size_between(decor, {0.6, 0.4, 0.65}, {1.4, 0.5, 1.15});
  cabinet(place, decor, size, decor.board());
}
void any_bookcase(const Builder& place, Decor& decor) {
  bookshelf(place, decor, size_between(decor, {0.6, 0.28, 1.1}, {1.2, 0.36, 2}));
}

constexpr std::array<Product, 11> kProducts{{
    {"table", "", {"dining ", "kitchen "}, any_table},
    {"chair", "chairs", {"dining ", "visitor's "}, any_chair},
    {"armchair", "", {"lounge ", ""}, any_armchair},
    {"stool", "stools", {"bar ", ""}, any_stool},
    {"bench", "", {"hallway ", ""}, any_bench},
    {"sofa", "", {"family ", ""}, any_sofa},
    {"lamp", "", {"floor ", "table "}, any_lamp},
    {"bed", "", {"guest ", ""}, any_bed},
    {"wardrobe", "", {"bedroom ", ""}, any_wardrobe},
    {"cabinet", "", {"bedside ", "storage "}, any_cabinet},
    {"bookcase", "", {"open ", ""}, any_bookcase},
}};

}  // namespace

std::span<const Product> product_range() { return kProducts; }

}  // namespace roomlab::simulate
