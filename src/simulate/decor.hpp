#pragma once

#include "roomlab/core/seed.hpp"
#include "simulate/world.hpp"

namespace roomlab::simulate {

/// Rooms that a robot visits, and rooms that people photograph for the web, are furnished differently.
enum class Style { everyday, showroom };

/// The taste of whoever furnished one room, and the source of all their choices. It is never told
/// what the room is for, so no colour or texture can give the scene away. A copy makes the same
/// choices again, which is how chairs come in sets.
class Decor {
 public:
  Decor(Style style, Seed seed);
  /// The same taste, with choices of its own.
  Decor fork();

  double between(double low, double high) { return random_.uniform(low, high); }
  double about(double spread) { return between(-spread, spread); }
  int count(int low, int high) { return random_.integer(low, high); }
  bool chance(double probability) { return random_.chance(probability); }
  /// One of several designs. The first is found only in everyday rooms, the last only in showrooms.
  int design(int designs) { return count(0, designs - 2) + (style_ == Style::showroom ? 1 : 0); }

  Material wall();
  Material floor();
  Material ceiling();
  /// Wood or laminate, and upholstery. Both usually match the rest of the room.
  Material board() { return chance(0.55) ? board_ : any_board(); }
  Material cloth() { return chance(0.45) ? cloth_ : any_cloth(); }
  Material metal();
  /// Black, grey or beige.
  Material plastic();
  Material white();
  Material porcelain();
  /// Of a kitchen appliance.
  Material casing();
  Material dark_glass();
  /// Of any hue, for small things.
  Material bright();
  Material foliage();
  /// A painting, a poster or what a display shows.
  Material image();
  Material daylight();
  Lighting lighting();

 private:
  Colour any_colour(double max_saturation, double min_value, double max_value);
  Material wood();
  Material any_board();
  Material any_cloth();

  Style style_;
  Random random_;
  double hue_;       ///< The favourite.
  double variety_;   ///< The chance of any other.
  double boldness_;  ///< Multiplies saturations.
  Material board_;
  Material cloth_;
};

Material plain(const Colour& colour, float gloss = 0);
inline Material grey(float value, float gloss = 0) { return plain(Colour::all(value), gloss); }
Material glowing(Material material, float glow);

}  // namespace roomlab::simulate
