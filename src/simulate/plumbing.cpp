#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

/// An oval bowl whose rim is at the origin. Its inside is darker, as little light gets in.
void bowl(const Builder& b, double radius, double depth, double stretch, const Material& china) {
  const double inner = radius - 0.035;
  b.lathe({},
          {{0, -depth},
           {radius * 0.55, -depth},
           {radius * 0.88, -depth * 0.55},
           {radius, -0.03},
           {radius, 0},
           {inner, 0}},
          china, stretch);
  b.lathe({}, {{inner, 0}, {inner * 0.8, -depth * 0.5}, {inner * 0.4, -depth * 0.75}, {0, -depth * 0.8}},
          plain(china.base * 0.82, china.gloss), stretch);
}

}  // namespace

void toilet(const Builder& place, Decor decor) {
  const Builder b = place.item("toilet");
  const int design = decor.design(4);
  const double rim = decor.between(0.38, 0.43), radius = decor.between(0.18, 0.2),
               tank = decor.between(0.32, 0.42);
  const Material china = decor.porcelain(), seat = decor.chance(0.75) ? china : decor.board();
  bowl(b.at(0, 0.46, rim), radius, 0.22, 1.28, china);
  b.cushion({0, 0.16, rim - 0.2}, {0.26, 0.32, 0.2}, 0.04, china);
  if (design < 3) {
    b.lathe({0, 0.38, 0}, {{0.13, 0}, {0.105, 0.1}, {0.125, rim - 0.18}}, china, 1.7);
    b.cushion({0, 0.11, rim}, {0.42, 0.19, tank}, design == 0 ? 0.015 : 0.04, china);
    b.cushion({0, 0.11, rim + tank}, {0.45, 0.22, 0.035}, 0.015, china);
    b.box({0.13, 0.21, rim + tank - 0.08}, {0.07, 0.02, 0.02}, decor.metal());
  } else {
    b.box({0, 0.008, 0.92}, {0.24, 0.016, 0.16}, decor.metal());
  }
  b.lathe({0, 0.46, rim}, {{radius, 0}, {radius, 0.02}, {radius - 0.06, 0.025}, {radius - 0.06, 0}}, seat,
          1.28);
  const Builder lid = b.at(0, 0.23, rim + 0.028).tilted(decor.chance(0.5) ? 88 : 0);
  lid.lathe({0, 0.23, 0}, {{0, 0}, {radius, 0}, {radius - 0.02, 0.018}, {0, 0.018}}, seat, 1.24);
}

void urinal(const Builder& place, Decor decor) {
  const Builder b = place.item("urinal");
  const int design = decor.design(4);
  const double lip = decor.between(0.55, 0.65), radius = decor.between(0.17, 0.21),
               back = decor.between(0.4, 0.56);
  const Material china = decor.porcelain(), pipe = decor.metal();
  bowl(b.at(0, 0.17, lip), radius, 0.2, 0.95, china);
  if (design <= 1) {
    b.cushion({0, 0.03, lip - 0.12}, {2 * radius, 0.08, back + 0.12}, 0.03,
              plain(china.base * 0.85, china.gloss));
    for (const double x : {0.02 - radius, radius - 0.02})
      b.cushion({x, 0.09, lip - 0.08}, {0.05, 0.2, back + 0.06}, 0.025, china);
    b.cushion({0, 0.08, lip + back - 0.09}, {2 * radius, 0.18, 0.1}, 0.03, china);
  } else {
    // A shell: a second bowl, on its side, that opens into the room.
    const double stretch = (back + 0.16) / (2 * radius);
    bowl(b.at(0, 0.19, lip + back / 2 - 0.08).tilted(design == 2 ? -78 : -68), radius, 0.17, stretch, china);
  }
  const Builder pipes = place.item();
  pipes.rod({0, 0.05, lip + back - 0.05}, {0, 0.05, lip + back + 0.16}, 0.014, pipe);
  pipes.box({0, 0.04, lip + back + 0.12}, {0.08, 0.08, 0.07}, pipe);
  pipes.rod({0, 0.12, lip - 0.18}, {0, 0.02, lip - 0.36}, 0.022, pipe);
}

void tap(const Builder& place, Decor& decor) {
  const Material chrome = grey(decor.between(0.4, 0.65), 0.9F);
  const double height = decor.between(0.12, 0.26);
  place.rod({}, {0, 0, height}, 0.016, chrome);
  place.rod({0, -0.01, height}, {0, 0.15, height - 0.02}, 0.014, chrome);
  for (const double x : {-0.08, 0.08}) place.box({x, 0, 0}, {0.035, 0.035, 0.05}, chrome);
}

void washbasin(const Builder& place, Decor decor) {
  const int design = decor.design(4);
  const double rim = decor.between(0.8, 0.88), radius = decor.between(0.24, 0.29);
  const Material china = decor.porcelain();
  if (design >= 2) cabinet(place, decor, {0.6, 0.48, rim - 0.15}, decor.board());
  const Builder b = place.item("sink");
  bowl(b.at(0, 0.27, rim), radius, 0.15, 0.78, china);
  b.cushion({0, 0.06, rim - 0.14}, {2 * radius * (design == 3 ? 0.4 : 0.95), 0.12, 0.145}, 0.02, china);
  if (design == 0) b.rod({0, 0.22, rim - 0.14}, {0, 0.02, rim - 0.42}, 0.022, decor.metal());
  if (design == 1) b.lathe({0, 0.2, 0}, {{0.12, 0}, {0.08, 0.15}, {0.09, rim - 0.14}}, china);
  tap(b.at(0, 0.07, rim), decor);

  // A mirror shows a blur of the room rather than a true reflection.
  const Builder mirror = place.item("mirror").at(0, 0, rim + 0.32);
  const double height = decor.between(0.5, 0.8);
  mirror.box({0, 0.01, 0}, {0.56, 0.02, height}, decor.metal());
  mirror.panel({0, 0.022, 0.02}, 0.52, height - 0.04,
               {{0.86F, 0.84F, 0.8F}, {0.62F, 0.6F, 0.56F}, Pattern::blobs, 3, 0.8F, 0.3F, true});
}

void soap_dispenser(const Builder& place, Decor decor) {
  const Builder b = place.item("soap dispenser");
  const int design = decor.design(4);
  const double width = decor.between(0.12, 0.16), height = decor.between(0.21, 0.28);
  const Material body = decor.chance(0.6) ? decor.porcelain() : decor.metal(), dark = grey(0.14F, 0.3F);
  b.cushion({0, 0.055, 0.04}, {width, 0.11, height}, 0.008 + 0.014 * design, body);
  b.box({0, 0.09, 0.015}, {width * 0.65, 0.06, 0.06}, dark);
  b.rod({0, 0.07, -0.01}, {0, 0.07, 0.04}, 0.01, dark);
  b.panel({0, 0.112, 0.05 + height * 0.35}, width * 0.3, height * 0.35, decor.bright());
}

void bathtub(const Builder& place, Decor& decor, const Point& size) {
  const Builder b = place.item("bathtub");
  const Material china = decor.porcelain(), side = decor.chance(0.6) ? decor.board() : china;
  const std::array well{cv::Rect2d(0.08 - size.x / 2, 0.08, size.x - 0.16, size.y - 0.16)};
  b.at(0, 0, size.z).sheet({-size.x / 2, 0, size.x, size.y}, well, china);
  b.at(0, 0, size.z).hollow(well[0], size.z - 0.12, china);
  b.panel({0, size.y, 0}, size.x, size.z, side);
  b.quad({-size.x / 2, 0, 0}, {0, 0, size.z}, {0, size.y, 0}, side);
  b.quad({size.x / 2, 0, 0}, {0, size.y, 0}, {0, 0, size.z}, side);
  tap(b.at(size.x * 0.3, 0.04, size.z), decor);

  const Builder shower = place.item();
  const Material chrome = decor.metal();
  shower.rod({size.x * 0.3, 0.03, 1}, {size.x * 0.3, 0.03, 1.95}, 0.012, chrome);
  shower.lathe({size.x * 0.3, 0.1, 1.9}, {{0, 0}, {0.08, 0}, {0, 0.06}}, chrome);
  if (decor.chance(0.5)) return;
  shower.rod({-size.x / 2, size.y - 0.04, 2}, {size.x / 2, size.y - 0.04, 2}, 0.012, chrome);
  const Material curtain = decor.cloth();
  for (int fold = decor.count(3, 7); fold > 0; --fold) {
    shower.rod({0.075 * fold - size.x / 2, size.y - 0.04, size.z},
               {0.07 * fold - size.x / 2, size.y - 0.04, 1.98}, 0.048, curtain);
  }
}

void towel_rail(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("towel");
  const double length = decor.between(0.4, 0.6);
  b.rod({-width / 2, 0.06, 0.6}, {width / 2, 0.06, 0.6}, 0.012, decor.metal());
  b.cushion({0, 0.06, 0.62 - length}, {width * 0.7, 0.05, length}, 0.025, decor.cloth());
}

}  // namespace roomlab::simulate
