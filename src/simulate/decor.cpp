#include "simulate/decor.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::simulate {
namespace {

/// From hue in degrees, saturation and value.
Colour from_hsv(const Point& hsv) {
  const auto channel = [&hsv](double offset) {
    const double k = std::fmod(offset + hsv.x / 60, 6);
    return static_cast<float>(hsv.z * (1 - hsv.y * std::clamp(std::min(k, 4 - k), 0.0, 1.0)));
  };
  return {channel(1), channel(3), channel(5)};
}

Material patterned(const Colour& colour, Pattern pattern, double contrast, double period) {
  return {colour, colour * (1 - contrast), pattern, static_cast<float>(period)};
}

}  // namespace

Material plain(const Colour& colour, float gloss) {
  return {.base = colour, .figure = colour * 0.95, .gloss = gloss};
}

Material glowing(Material material, float glow) {
  material.glow = glow;
  return material;
}

Decor::Decor(Style style, Seed seed)
    : style_(style),
      random_(seed),
      hue_(chance(0.5) ? between(20, 50) : between(15, 375)),
      variety_(between(0, 1)),
      boldness_(style == Style::showroom ? between(0.7, 1.3) : between(0.35, 1.2)),
      board_(any_board()),
      cloth_(any_cloth()) {}

Decor Decor::fork() {
  Decor result = *this;
  result.random_ = Random(Seed{random_.next()}.derive("fork"));
  return result;
}

Colour Decor::any_colour(double max_saturation, double min_value, double max_value) {
  const double hue = chance(variety_) ? between(0, 360) : hue_ + about(15);
  return from_hsv({hue, between(0, max_saturation * boldness_), between(min_value, max_value)});
}

Material Decor::wood() {
  const double lightness = between(0, 1);
  const Colour colour = from_hsv(
      {between(18, 26) + 14 * lightness, between(0.5, 0.7) - 0.25 * lightness, 0.32 + 0.55 * lightness});
  Material material = patterned(colour, Pattern::grain, 0.3, between(0.7, 1.4));
  material.gloss = 0.15F;
  return material;
}

Material Decor::wall() {
  const Colour colour = any_colour(chance(0.4) ? 0.38 : 0.16, 0.55, 0.95);
  const double size = between(0.8, 1.5);
  const double draw = between(0, 1);
  if (draw < 0.1) return patterned(colour, Pattern::tiles, 0.3, size);
  if (draw < 0.16) return patterned(colour, Pattern::bricks, 0.25, size * 0.7);
  if (draw < 0.22) return patterned(colour, Pattern::stripes, 0.1, size * 0.6);
  return patterned(colour, Pattern::mottle, 0.07, size * 2);
}

Material Decor::floor() {
  const double size = between(1.1, 2.2);
  const double draw = between(0, 1);
  if (draw < 0.35) return patterned(wood().base, Pattern::planks, 0.45, size);
  const Colour colour = any_colour(0.45, 0.2, 0.9);
  if (draw < 0.68) return patterned(colour, Pattern::mottle, 0.25, size / 3);
  Material tiled = patterned(colour, draw < 0.92 ? Pattern::tiles : Pattern::checks, 0.35, size);
  tiled.gloss = 0.25F;
  return tiled;
}

Material Decor::ceiling() {
  const Colour colour = white().base;
  return chance(0.3) ? patterned(colour, Pattern::tiles, 0.25, 2.4) : plain(colour);
}

Material Decor::any_board() {
  const double draw = between(0, 1);
  if (draw < 0.5) return wood();
  return draw < 0.72 ? white() : plain(any_colour(0.55, 0.12, 0.85), 0.15F);
}

Material Decor::any_cloth() {
  const Colour colour = any_colour(0.6, 0.22, 0.88);
  if (chance(0.7)) return patterned(colour, Pattern::mottle, 0.15, 0.4);
  constexpr std::array kPrints{Pattern::stripes, Pattern::checks, Pattern::blobs};
  const Pattern print = kPrints[count(0, 2)];
  return patterned(colour, print, 0.25, between(0.3, 0.7));
}

Material Decor::metal() { return plain(any_colour(0.2, 0.12, 0.78), 0.6F); }

Material Decor::plastic() {
  return plain(chance(0.5) ? any_colour(0.2, 0.12, 0.42) : any_colour(0.12, 0.5, 0.9), 0.2F);
}

Material Decor::white() { return plain(any_colour(0.07, 0.85, 0.96), 0.1F); }

Material Decor::porcelain() { return plain(any_colour(chance(0.3) ? 0.35 : 0.08, 0.82, 0.98), 0.5F); }

Material Decor::casing() {
  const double draw = between(0, 1);
  return draw < 0.4 ? porcelain() : draw < 0.6 ? metal() : plain(any_colour(0.5, 0.3, 0.9), 0.3F);
}

Material Decor::dark_glass() { return plain(any_colour(0.4, 0.08, 0.35), 0.6F); }

Material Decor::bright() { return plain(any_colour(0.75, 0.3, 0.95), 0.1F); }

Material Decor::foliage() {
  return patterned(from_hsv({between(80, 135), between(0.5, 0.8), between(0.35, 0.6)}), Pattern::blobs, 0.35,
                   0.4);
}

Material Decor::image() {
  return {any_colour(0.4, 0.65, 0.98), any_colour(0.75, 0.15, 0.7),
          chance(0.6) ? Pattern::blobs : Pattern::print, static_cast<float>(between(0.7, 1.6))};
}

Material Decor::daylight() {
  const Colour view = from_hsv({between(90, 220), between(0.1, 0.35), between(0.6, 0.9)});
  return {{1, 0.98F, 0.95F}, view, Pattern::blobs, 3, 0, 1, true};
}

Lighting Decor::lighting() {
  const auto warmth = static_cast<float>(between(-0.12, 0.16));
  const auto ambient = static_cast<float>(style_ == Style::showroom ? between(0.45, 0.8) : between(0.3, 0.7));
  return {.ambient = ambient,
          .tint = {1 - warmth, 1, 1 + warmth / 2},
          .glare = static_cast<float>(between(-0.08, 0.14))};
}

}  // namespace roomlab::simulate
