#include <cmath>

#include "simulate/furniture.hpp"

namespace roomlab::simulate {
namespace {

/// A face in a frame that stands 25 mm off the wall.
void framed(const Builder& b, double width, double height, double border, const Material& frame,
            const Material& face) {
  b.box({0, 0.0125, 0}, {width, 0.025, height}, frame);
  b.panel({0, 0.027, border}, width - 2 * border, height - 2 * border, face);
}

void curtains(const Builder& b, Decor& decor, double width, double height) {
  const Material cloth = decor.cloth();
  const int folds = decor.count(2, 4);
  b.rod({-width / 2, 0.08, height}, {width / 2, 0.08, height}, 0.012, decor.metal());
  for (const double side : {-1.0, 1.0}) {
    for (int fold = 0; fold < folds; ++fold) {
      const double x = side * (width / 2 - 0.04 - 0.075 * fold);
      b.rod({x, 0.08, -0.08}, {x, 0.08, height}, 0.048, cloth);
    }
  }
}

}  // namespace

void door_frame(const Builder& place, double width, const Material& material) {
  for (const double side : {-0.5, 0.5})
    place.box({side * (width + 0.06), -0.015, 0}, {0.08, 0.11, kDoorHeight - 0.01}, material);
  place.box({0, -0.015, kDoorHeight - 0.01}, {width + 0.14, 0.11, 0.08}, material);
}

void door(const Builder& place, Decor decor, double width) {
  const Builder b = place.item("door");
  const int design = decor.design(5);
  const Material leaf = decor.board(), handle = decor.metal(), groove = plain(leaf.figure * 0.65);
  door_frame(b, width, decor.chance(0.5) ? leaf : decor.board());
  b.panel({0, 0.008, 0}, width, kDoorHeight, grey(0.08F));
  b.box({0, 0.01, 0.015}, {width - 0.045, 0.02, kDoorHeight - 0.04}, leaf);
  const auto inset = [&](double x, double z, double inset_width, double height, const Material& face) {
    b.panel({x, 0.022, z}, inset_width, height, groove);
    b.panel({x, 0.024, z + 0.02}, inset_width - 0.04, height - 0.04, face);
  };
  const double side = decor.chance(0.5) ? 1 : -1;
  if (design == 0) {
    inset(side * width * 0.15, 1.15, 0.22, 0.65, plain({0.5F, 0.47F, 0.42F}, 0.7F));
    b.panel({0, 0.022, 0.03}, width - 0.08, 0.2, handle);
  } else if (design == 2) {
    inset(0, 0.2, width - 0.3, 0.65, leaf);
    inset(0, 1.05, width - 0.3, 0.8, leaf);
  } else if (design >= 3) {
    const Material upper = design == 4 ? plain({0.8F, 0.78F, 0.72F}, 0.7F) : leaf;
    for (const double x : {-width * 0.19, width * 0.19}) {
      inset(x, 0.2, width * 0.28, 0.65, leaf);
      inset(x, 1.05, width * 0.28, 0.8, upper);
    }
  }
  const double x = side * (width / 2 - 0.09);
  b.box({x, 0.026, 0.93}, {0.045, 0.012, 0.18}, handle);
  b.box({x - side * 0.05, 0.055, 1.03}, {0.14, 0.03, 0.025}, handle);
}

void window(const Builder& place, Decor& decor, double width, double height) {
  const Builder b = place.item("window");
  const Material frame = decor.chance(0.7) ? decor.white() : decor.board();
  framed(b, width, height, 0.06, frame, decor.daylight());
  b.box({0, 0.05, -0.03}, {width, 0.1, 0.03}, frame);
  const int panes = std::max(2, cvRound(width / 0.65));
  for (int i = 1; i < panes; ++i)
    b.box({width * i / panes - width / 2, 0.025, 0}, {0.05, 0.03, height}, frame);
  if (decor.chance(0.4)) b.box({0, 0.024, height * 0.68}, {width, 0.03, 0.04}, frame);
  if (decor.chance(0.4)) {
    curtains(b, decor, width, height + 0.05);
  } else if (decor.chance(0.4)) {
    const Material slat = decor.white();
    for (int i = decor.count(4, 12); i > 0; --i)
      b.box({0, 0.05, height - 0.06 * i}, {width - 0.04, 0.012, 0.045}, slat);
  }
}

void radiator(const Builder& place, Decor& decor, double width) {
  const Builder b = place.item("radiator");
  const Material paint = decor.white();
  const int ribs = cvRound(width / 0.07);
  for (int i = 0; i < ribs; ++i)
    b.box({width * ((i + 0.5) / ribs - 0.5), 0.07, 0.14}, {0.045, 0.09, 0.56}, paint);
  b.panel({0, 0.04, 0.16}, width - 0.03, 0.52, plain(paint.base * 0.6));
}

void picture(const Builder& place, Decor& decor, double width, double height) {
  const Builder b = place.item("picture");
  const Material frame = decor.board();
  const double mount = decor.chance(0.5) ? 0.08 : 0.025;
  framed(b, width, height, 0.025, frame, decor.white());
  b.panel({0, 0.029, mount}, width - 2 * mount, height - 2 * mount, decor.image());
}

void wall_board(const Builder& place, Decor& decor, double width, double height) {
  const Builder b = place.item("board");
  const Material frame = decor.metal(), face = decor.chance(0.55) ? decor.white() : decor.cloth();
  framed(b, width, height, 0.02, frame, face);
  b.box({0, 0.04, 0}, {width * 0.6, 0.06, 0.015}, frame);
  for (int sheets = decor.count(1, 6); sheets > 0; --sheets) {
    const Point base{decor.about(width / 2 - 0.15), 0.028 + 0.001 * sheets,
                     decor.between(0.05, height - 0.35)};
    b.panel(base, 0.21, 0.29, {decor.white().base, decor.bright().base, Pattern::print, 0.5F});
  }
}

void wall_clock(const Builder& place, Decor& decor, double diameter) {
  const Builder b = place.item("clock").at(0, 0, diameter / 2);
  const int design = decor.design(4);
  const double radius = diameter / 2, dial = radius * (design == 0 ? 0.8 : 0.88);
  const Material rim = design == 1 ? decor.metal() : decor.chance(0.5) ? decor.plastic() : decor.bright();
  const Material face = design == 3 ? grey(0.15F) : decor.white(), ink = grey(design == 3 ? 0.9F : 0.08F);
  b.tilted(-90).lathe({}, {{radius, 0}, {radius, 0.045}, {dial, 0.045}, {dial, 0.03}}, rim);
  b.tilted(-90).lathe({}, {{dial, 0.03}, {0, 0.03}}, face);
  for (int hour = 0; hour < 12; ++hour)
    b.rolled(30 * hour).panel({0, 0.032, dial * 0.72}, 0.014, dial * 0.2, ink);
  b.rolled(decor.between(0, 360)).panel({0, 0.034, -0.02}, 0.02, dial * 0.6, ink);
  b.rolled(decor.between(0, 360)).panel({0, 0.036, -0.02}, 0.015, dial * 0.9, ink);
}

void projection_screen(const Builder& place, Decor& decor, double width, double height) {
  const Builder b = place.item("screen").at(0, 0.08);
  const double border = decor.design(3) == 2 ? 0.08 : decor.between(0.025, 0.05);
  const Material casing = decor.chance(0.5) ? decor.white() : decor.plastic();
  b.box({}, {width - 0.1, 0.01, height - 0.08}, grey(0.1F));
  b.panel({0, 0.007, border}, width - 0.1 - 2 * border, height - 0.1 - 2 * border,
          glowing(decor.white(), 0.3F));
  b.cushion({0, 0, height - 0.1}, {width, 0.11, 0.1}, 0.03, casing);
  b.rod({0.03 - width / 2, 0, 0}, {width / 2 - 0.03, 0, 0}, 0.018, casing);
  if (decor.chance(0.35))
    b.panel({0, 0.009, height * 0.14}, width * 0.74, height * 0.66, glowing(decor.image(), 0.8F));
}

void railing(const Builder& place, Decor& decor, const std::vector<Point>& path) {
  const Builder b = place.item("railing");
  const int design = decor.design(4);
  const Point up(0, 0, decor.between(0.92, 1.08));
  const Material bars = decor.metal(), handrail = decor.chance(0.5) ? decor.board() : bars;
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    const Point &from = path[leg - 1], &to = path[leg];
    const auto uprights = [&](double spacing, double bottom, double radius) {
      const int gaps = std::max(1, cvRound(cv::norm(to - from) / spacing));
      for (int i = 0; i <= gaps; ++i) {
        const Point foot = from + (to - from) * i / gaps;
        b.rod(foot + up * bottom, foot + up, radius, bars);
      }
    };
    const auto rail = [&](double level) { b.rod(from + up * level, to + up * level, 0.014, bars); };
    b.rod(from + up, to + up, 0.032, handrail);
    uprights(1.1, 0, 0.025);
    if (design % 2 == 0) {
      rail(0.12);
      uprights(design == 0 ? 0.12 : 0.16, 0.12, 0.012);
    } else {
      const int rails = design == 1 ? 3 : 5;
      for (int i = 1; i <= rails; ++i) rail(i / (rails + 1.0));
    }
  }
}

}  // namespace roomlab::simulate
