#include "simulate/furniture.hpp"

namespace roomlab::simulate {

void chair(const Builder& place, Decor decor) {
  const Builder b = place.item("chair");
  const int design = decor.design(5);
  const double width = decor.between(0.4, 0.48), seat = decor.between(0.42, 0.47);
  const double back = decor.between(0.38, 0.56), leg = width / 2 - 0.025;
  const bool tubular = design == 0 || design == 4;
  const Material frame = tubular ? decor.metal() : decor.board();
  const Material cover = design == 1 ? frame : decor.cloth();

  for (const double x : {-leg, leg}) {
    for (const double y : {-leg, leg}) {
      if (tubular) {
        b.rod({x * 1.15, y * 1.2, 0}, {x * 0.9, y * 0.9, seat - 0.03}, 0.014, frame);
      } else {
        b.box({x, y, 0}, {0.04, 0.04, seat - 0.03}, frame);
      }
    }
  }
  b.cushion({0, 0, seat - 0.04}, {width, width, design == 3 ? 0.09 : 0.05}, 0.02, cover);

  const Builder rest = b.at(0, -leg, seat - 0.02).tilted(decor.between(4, 12));
  if (design >= 3) {
    rest.cushion({0, 0, 0}, {width, design == 3 ? 0.07 : 0.03, back}, 0.03, cover);
    return;
  }
  for (const double x : {-leg, leg}) rest.box({x, 0, 0}, {0.035, 0.03, back}, frame);
  if (design == 0) {
    rest.cushion({0, 0.02, back * 0.45}, {width, 0.04, back * 0.58}, 0.02, cover);
  } else if (design == 1) {
    rest.box({0, 0, back - 0.07}, {width, 0.035, 0.08}, frame);
    for (const double x : {-0.1, 0.0, 0.1}) rest.box({x, 0, 0}, {0.035, 0.015, back}, frame);
  } else {
    for (const double z : {0.3, 0.58, 0.86}) rest.box({0, 0, back * z}, {2 * leg, 0.02, back * 0.14}, frame);
  }
}

void swivel_chair(const Builder& place, Decor decor) {
  const Builder b = place.item("chair");
  const double width = decor.between(0.44, 0.52), seat = decor.between(0.42, 0.5),
               back = decor.between(0.35, 0.62);
  const Material frame = decor.plastic(), cover = decor.cloth();
  for (int i = 0; i < 5; ++i) b.turned(72 * i).rod({0, 0, 0.11}, {0, 0.31, 0.03}, 0.022, frame);
  b.rod({0, 0, 0.08}, {0, 0, seat}, 0.03, frame);
  b.cushion({0, 0, seat - 0.04}, {width, width, 0.08}, 0.04, cover);
  const Builder rest = b.at(0, -width / 2, seat).tilted(decor.between(3, 14));
  rest.box({0, -0.03, -0.03}, {0.07, 0.025, 0.35}, frame);
  rest.cushion({0, 0.01, 0.12}, {width * 0.92, 0.07, back}, 0.035, cover);
  if (decor.chance(0.4)) return;
  for (const double x : {-width / 2 - 0.02, width / 2 + 0.02}) {
    b.rod({x, -0.05, seat}, {x, -0.02, seat + 0.21}, 0.015, frame);
    b.box({x, 0, seat + 0.2}, {0.05, 0.26, 0.03}, frame);
  }
}

void sofa(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item(width < 1.2 ? "chair" : "sofa");
  const int design = decor.design(4);
  const double lift = design >= 2 ? 0.14 : 0.03, round = design == 0 ? 0.11 : decor.between(0.03, 0.07);
  const double arm = design == 3 ? 0.09 : decor.between(0.15, 0.24), arm_top = decor.between(0.55, 0.68);
  const double top = decor.between(0.78, 0.98), inner = width - 2 * arm;
  const Material cover = decor.cloth(), feet = decor.board();

  b.cushion({0, 0.45, lift}, {width - 0.04, 0.84, 0.32 - lift}, 0.03, cover);
  b.cushion({0, 0.12, lift}, {width - 0.04, 0.2, top - lift - 0.08}, round, cover);
  for (const double side : {-1.0, 1.0}) {
    const double x = side * (width - arm) / 2;
    b.cushion({x, 0.46, lift}, {arm, 0.88, arm_top - lift}, round, cover);
    for (const double y : {0.1, 0.8}) b.box({x, y, 0}, {0.05, 0.05, lift + 0.02}, feet);
  }
  const int seats = std::max(1, cvRound(inner / decor.between(0.55, 0.8)));
  for (int i = 0; i < seats; ++i) {
    const double x = inner * ((i + 0.5) / seats - 0.5);
    b.cushion({x, 0.56, 0.31}, {inner / seats, 0.68, 0.15}, 0.055, cover);
    b.at(x, 0.32, 0.43).tilted(13).cushion({}, {inner / seats, 0.18, top - 0.42}, 0.07, cover);
  }
  for (const double side : {-1.0, 1.0}) {
    if (seats == 1 || decor.chance(0.45)) continue;
    const Builder corner = b.at(side * (inner / 2 - 0.2), 0.52, 0.45).turned(side * 25).tilted(24);
    corner.cushion({}, {0.38, 0.13, 0.36}, 0.065, decor.cloth());
  }
}

void bench(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("bench");
  const Material seat = decor.chance(0.5) ? decor.board() : decor.cloth(), legs = decor.metal();
  b.cushion({0, 0.24, 0.38}, {width, 0.42, 0.07}, 0.02, seat);
  for (const double x : {0.12 - width / 2, width / 2 - 0.12}) b.box({x, 0.24, 0}, {0.04, 0.36, 0.38}, legs);
  if (decor.chance(0.5)) b.cushion({0, 0.04, 0.55}, {width, 0.05, 0.25}, 0.02, seat);
}

void bed(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("bed");
  const int design = decor.design(4);
  const double top = decor.between(0.46, 0.62), head = decor.between(0.85, 1.25);
  const Material frame = design == 3 ? decor.cloth() : decor.board();
  const Material linen = decor.chance(0.6) ? decor.white() : decor.cloth(), cover = decor.cloth();

  b.box({0, 1.05, 0.12}, {width, 2.04, top - 0.3}, frame);
  for (const double x : {0.03 - width / 2, width / 2 - 0.03}) {
    b.box({x, 0.04, 0}, {0.07, 0.07, design == 1 ? head + 0.05 : 0.2}, frame);
    b.box({x, 2.06, 0}, {0.07, 0.07, design == 1 ? top + 0.2 : 0.2}, frame);
  }
  if (design == 1) {
    b.box({0, 0.04, head - 0.1}, {width, 0.04, 0.09}, frame);
    b.box({0, 2.07, top + 0.03}, {width, 0.04, 0.09}, frame);
    for (int i = 1; i < 8; ++i) b.box({width * (i / 8.0 - 0.5), 0.04, 0.3}, {0.05, 0.02, head - 0.35}, frame);
  } else {
    b.cushion({0, 0.05, 0.15}, {width + 0.04, 0.09, head - 0.15}, design == 3 ? 0.045 : 0.01, frame);
    if (design == 0) b.box({0, 2.08, 0.12}, {width, 0.04, top - 0.05}, frame);
  }
  b.cushion({0, 1.06, top - 0.22}, {width - 0.04, 1.94, 0.22}, 0.06, linen);
  const double covered = decor.between(1.25, 1.5), hang = decor.between(0.18, 0.34);
  b.cushion({0, 2.06 - covered / 2, top - hang}, {width + 0.07, covered, hang + 0.05}, 0.08, cover);
  b.cushion({0, 2.14 - covered, top - 0.12}, {width + 0.09, 0.26, 0.19}, 0.07, linen);
  const int pillows = width > 1.25 ? 2 : 1;
  for (int i = 0; i < pillows; ++i) {
    const Builder pillow = b.at(width * ((i + 0.5) / pillows - 0.5), 0.33, top + 0.04).turned(decor.about(7));
    pillow.tilted(-decor.between(10, 40)).cushion({}, {0.6, 0.42, 0.14}, 0.07, linen);
  }
  if (decor.chance(0.35)) clutter(b.at(0, 1.5, top + 0.05), decor, width - 0.4, 0.6, 2);
}

}  // namespace roomlab::simulate
