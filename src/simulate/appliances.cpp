#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

/// Its origin is in the middle of its lower rim.
void lampshade(const Builder& b, Decor& decor, double radius, double height) {
  const int design = decor.design(4);
  const Material cloth = decor.chance(0.6) ? decor.white() : decor.bright();
  const Material shade =
      decor.chance(0.5) ? glowing(plain(cloth.base * 0.4 + Colour(0.42F, 0.55F, 0.6F)), 0.8F) : cloth;
  if (design == 3) {
    b.lathe({},
            {{0, 0},
             {radius * 0.7, 0},
             {radius, height * 0.35},
             {radius * 0.9, height * 0.75},
             {radius * 0.5, height},
             {0, height}},
            shade);
  } else {
    const double top = radius * std::array{0.4, 0.65, 0.95}[design];
    b.lathe({}, {{0, 0.02}, {radius, 0}, {top, height}, {0, height - 0.02}}, shade);
  }
}

}  // namespace

void display(const Builder& place, Decor& decor, std::string_view name, double width) {
  const Builder b = place.item(name);
  const int design = decor.design(4);
  const double height = width * (design < 2 ? 0.78 : 0.6),
               bezel = design == 3 ? 0.012 : decor.between(0.02, 0.04);
  const double lift = design == 0 ? 0.04 : decor.between(0.07, 0.15);
  const Material shell = decor.plastic();
  Material face = decor.chance(0.5) ? glowing(decor.image(), 0.5F) : decor.dark_glass();
  face.period *= 0.5F;
  b.box({0, -0.02, 0}, {width * 0.45, 0.18, 0.018}, shell);
  b.box({0, -0.04, 0}, {width * 0.14, 0.035, lift + height / 2}, shell);
  const Builder head = b.at(0, 0, lift).tilted(decor.between(0, 6));
  head.box({}, {width, 0.045, height}, shell);
  head.panel({0, 0.025, bezel * 1.3}, width - 2 * bezel, height - 2.3 * bezel, face);
  if (design == 0) head.cushion({0, -0.11, 0.01}, {width * 0.85, 0.24, height * 0.88}, 0.04, shell);
}

void fridge(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("fridge");
  const int design = decor.design(4);
  const double height = decor.between(1.5, 1.92), round = decor.between(0.01, 0.035);
  const Material body = decor.casing(), handle = decor.metal();
  b.box({0, 0.32, 0}, {width, 0.58, height}, body);
  b.panel({0, 0.612, 0}, width - 0.02, height - 0.02, grey(0.1F));
  const auto leaf = [&](double x, double leaf_width, double bottom, double top, double grip) {
    b.cushion({x, 0.65, bottom}, {leaf_width, 0.07, top - bottom}, round, body);
    const double length = std::min(0.45, (top - bottom) * 0.6);
    b.box({grip, 0.7, std::clamp(1.0, bottom + 0.05, top - length - 0.05)}, {0.025, 0.035, length}, handle);
  };
  if (design == 3) {
    for (const double side : {-1.0, 1.0})
      leaf(side * width / 4, width / 2 - 0.012, 0.07, height, side * 0.05);
  } else {
    const double split = height * std::array{0.74, 0.66, 0.38}[design], grip = width / 2 - 0.07;
    leaf(0, width, 0.07, split - 0.01, grip);
    leaf(0, width, split + 0.01, height, grip);
  }
  for (int notes = decor.count(-2, 4); notes > 0; --notes) {
    const Point base{decor.about(width * 0.25), 0.687 + notes * 0.001, decor.between(0.9, height - 0.2)};
    b.panel(base, 0.09, 0.12, decor.bright());
  }
}

void microwave(const Builder& place, Decor& decor) {
  const Builder b = place.item("microwave");
  const double width = decor.between(0.44, 0.55), height = decor.between(0.26, 0.32);
  const Material body = decor.casing(), trim = decor.plastic();
  b.box({0, 0, 0.012}, {width, 0.36, height}, body);
  b.panel({width * 0.12, 0.183, 0.05}, width * 0.62, height - 0.08, decor.dark_glass());
  b.box({-width * 0.24, 0.19, 0.04}, {0.015, 0.025, height - 0.06}, trim);
  b.panel({-width * 0.38, 0.183, height - 0.06}, width * 0.16, 0.04,
          glowing(plain({0.3F, 0.4F, 0.1F}), 0.5F));
  for (const double z : {0.05, 0.13}) b.box({-width * 0.38, 0.185, z}, {0.05, 0.015, 0.05}, trim);
}

void lamp(const Builder& place, Decor& decor, double height) {
  const Builder b = place.item("lamp");
  const bool tall = height > 1;
  const double radius = tall ? decor.between(0.17, 0.25) : decor.between(0.13, 0.19);
  const double shade = radius * decor.between(1.15, 1.5), stem = height - shade;
  const Material stand = decor.chance(0.6) ? decor.metal() : decor.bright();
  b.rod({}, {0, 0, stem + 0.03}, 0.014, stand);
  if (!tall && decor.chance(0.55)) {
    b.lathe({}, {{0.05, 0}, {0.085, stem * 0.3}, {0.06, stem * 0.65}, {0.015, stem * 0.9}}, stand);
  } else {
    b.lathe({}, {{radius * 0.6, 0}, {radius * 0.6, 0.02}, {0, 0.04}}, stand);
  }
  lampshade(b.at(0, 0, stem), decor, radius, shade);
}

void pendant_lamp(const Builder& place, Decor& decor, double drop) {
  place.item().rod({0, 0, 0.15 - drop}, {}, 0.008, grey(0.15F));
  const double radius = decor.between(0.17, 0.28);
  lampshade(place.item("lamp").at(0, 0, -drop), decor, radius, radius);
}

}  // namespace roomlab::simulate
