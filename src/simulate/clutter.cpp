#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

/// A diamond that grows along +y from the origin, seen from both sides.
void leaf(const Builder& b, double length, double width, const Material& green) {
  const Point left(-width / 2, length / 2, 0), right(width / 2, length / 2, 0);
  b.quad({}, right, left, green);
  b.quad({}, left, right, green);
}

void small_thing(const Builder& place, Decor& decor) {
  const Material colour = decor.bright();
  const double size = decor.between(0.8, 1.25);
  switch (decor.count(0, 5)) {
    case 0:
      place.item("book").box({}, Point(0.16, 0.22, decor.between(0.02, 0.09)) * size, colour);
      break;
    case 1:
      place.item("cup").cylinder({}, 0.04 * size, 0.09 * size, colour);
      break;
    case 2:
      place.item("bottle").lathe(
          {}, {{0.038, 0}, {0.038, 0.15 * size}, {0.014, 0.2 * size}, {0.014, 0.25 * size}, {0, 0.25 * size}},
          colour);
      break;
    case 3:
      place.item("bowl").lathe({}, {{0.05, 0}, {0.11 * size, 0.06}, {0.1 * size, 0.06}, {0, 0.015}}, colour);
      break;
    case 4:
      place.item("box").box({}, Point(0.13, 0.08, 0.16) * size, colour);
      break;
    default:
      place.item("paper").box({}, {0.21, 0.29, 0.006 * size}, decor.white());
  }
}

}  // namespace

void potted_plant(const Builder& place, Decor& decor, double height) {
  const Builder b = place.item("potted plant");
  const int design = decor.design(4);
  const double pot = height * decor.between(0.22, 0.3), radius = pot * decor.between(0.45, 0.6),
               crown = height - pot;
  const Material clay = decor.bright(), green = decor.foliage(), bark = plain({0.14F, 0.22F, 0.3F});
  b.lathe({}, {{radius * 0.7, 0}, {radius, pot}, {radius * 0.88, pot}}, clay);
  b.lathe({}, {{radius * 0.88, pot}, {0, pot - 0.02}}, bark);
  if (design % 2 == 1) {
    // Long blades that rise from the soil and bend over.
    for (int blades = decor.count(16, 26); blades > 0; --blades) {
      const Builder root = b.at(0, 0, pot - 0.02).turned(137.5 * blades).tilted(decor.between(58, 88));
      const double length = crown * decor.between(0.55, 0.95), width = crown * (design == 1 ? 0.09 : 0.16);
      leaf(root, length, width, green);
      leaf(root.at(0, length * 0.75).tilted(-decor.between(20, 70)), length * 0.4, width, green);
    }
    return;
  }
  b.rod({0, 0, pot - 0.02}, {0, 0, height * 0.85}, 0.012, bark);
  for (int leaves = decor.count(60, 90); leaves > 0; --leaves) {
    const Builder twig =
        b.at(0, 0, pot + crown * decor.between(design == 0 ? 0.1 : 0.35, 0.85)).turned(137.5 * leaves);
    const Builder stalk = twig.at(0, crown * decor.between(0, 0.16)).tilted(decor.between(-50, 60));
    leaf(stalk.rolled(decor.about(40)), crown * 0.24, crown * 0.13, green);
  }
}

void waste_bin(const Builder& place, Decor& decor) {
  const Builder b = place.item("bin");
  const double radius = decor.between(0.12, 0.17), height = decor.between(0.28, 0.55);
  b.lathe({},
          {{radius * 0.8, 0}, {radius, height}, {radius - 0.012, height}, {radius * 0.7, 0.03}, {0, 0.03}},
          decor.chance(0.5) ? decor.metal() : decor.bright());
}

void cartons(const Builder& place, Decor& decor) {
  const Builder b = place.item("box");
  double z = 0;
  for (int i = decor.count(1, 3); i > 0; --i) {
    const Point size{decor.between(0.28, 0.42), decor.between(0.25, 0.36), decor.between(0.18, 0.34)};
    const Material card = decor.chance(0.5) ? plain({0.36F, 0.52F, 0.66F}) : decor.bright();
    b.turned(decor.about(15)).box({0, 0, z}, size, card);
    z += size.z;
  }
}

void coat_stand(const Builder& place, Decor& decor) {
  const Builder b = place.item("coat");
  const Material pole = decor.metal();
  b.cylinder({}, 0.17, 0.025, pole);
  b.rod({}, {0, 0, 1.75}, 0.018, pole);
  for (int hook = 0; hook < 4; ++hook) {
    const Builder side = b.turned(90 * hook);
    side.rod({0, 0, 1.6}, {0, 0.14, 1.74}, 0.01, pole);
    if (decor.chance(0.5)) continue;
    const double length = decor.between(0.7, 1);
    side.lathe({0, 0.11, 1.65 - length}, {{0, 0}, {0.2, 0}, {0.17, length - 0.15}, {0, length}},
               decor.cloth(), 0.5);
  }
}

void rug(const Builder& place, Decor& decor, double width, double depth) {
  const Builder b = place.item("rug");
  b.box({}, {width, depth, 0.008}, decor.cloth());
  b.at(0, 0, 0.01).sheet({0.1 - width / 2, 0.1 - depth / 2, width - 0.2, depth - 0.2}, {}, decor.cloth());
}

void clutter(const Builder& surface, Decor& decor, double width, double depth, int most) {
  const int things = decor.count(0, most);
  for (int i = 0; i < things; ++i) {
    const double x = width * ((i + decor.between(0.3, 0.7)) / things - 0.5), y = decor.about(depth / 2);
    small_thing(surface.at(x, y).turned(decor.about(40)), decor);
  }
}

}  // namespace roomlab::simulate
