#include "grounding/kit.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::grounding {
namespace {

/// Square centimetres of table for each whole object.
constexpr double kRoomPerObject = 330;
constexpr float kClearance = 1.5F;

struct Piece {
  const KitPart* part = nullptr;
  Box box{};
  std::vector<int> touches{};  ///< Among the pieces that are laid down together.
};

const KitPart& pick_from(const std::string& family, Random& random) {
  std::vector<const KitPart*> members;
  for (const KitPart& part : kit_parts()) {
    if (part.family == family) members.push_back(&part);
  }
  return *pick(members, random);
}

Piece piece_at(const KitPart& part, float x, float y) {
  return {&part, {x - part.length / 2, y - part.breadth / 2, part.length, part.breadth}};
}

/// The assembly itself, a bar, and a bolt through one end or both with a nut or a ring on it.
std::vector<Piece> build_assembly(Random& random) {
  const KitPart& bar = pick_from("bar", random);
  std::vector<Piece> pieces{{&kit_parts().back(), {-bar.length / 2, -4, bar.length, 8}}, piece_at(bar, 0, 0)};
  for (int end = 0, ends = random.integer(1, 2); end < ends; ++end) {
    const float x = (bar.length / 2 - 1.5F) * (end == 0 ? 1.0F : -1.0F);
    const int bolt = static_cast<int>(pieces.size());
    pieces.push_back(piece_at(pick_from("bolt", random), x, -2));
    pieces.back().touches = {1};
    pieces.push_back(piece_at(pick_from(random.chance(0.7) ? "nut" : "round thing", random), x, 2));
    pieces.back().touches = {1, bolt};
  }
  return pieces;
}

/// Moves the pieces to a free spot, or to the last one tried if the table is that full.
void find_room(std::vector<Piece>& pieces, const Scene& scene, double width, Random& random) {
  if (random.chance(0.5)) {
    for (Piece& piece : pieces) piece.box = {piece.box.y, piece.box.x, piece.box.height, piece.box.width};
  }
  const Box whole = pieces.front().box;
  float x = 0;
  float y = 0;
  for (int attempt = 0; attempt < 200; ++attempt) {
    x = static_cast<float>(random.uniform(0, width));
    y = static_cast<float>(random.uniform(0, 0.75 * width));
    const Box needed{whole.x + x - kClearance, whole.y + y - kClearance, whole.width + 2 * kClearance,
                     whole.height + 2 * kClearance};
    const auto is_clear = [&](const Object& other) { return intersection_area(needed, other.region) == 0; };
    if (std::ranges::all_of(scene.objects, is_clear)) break;
  }
  for (Piece& piece : pieces)
    piece.box = {piece.box.x + x, piece.box.y + y, piece.box.width, piece.box.height};
}

}  // namespace

const std::vector<KitPart>& kit_parts() {
  static const std::vector<std::string> bright{"red", "yellow", "green", "blue"};
  static const std::vector<std::string> bolts{"red", "yellow", "green", "blue", "orange"};
  static const std::vector<std::string> round{"round thing", "disc"};
  static const std::vector<KitPart> parts{
      {"three-hole bar", "bar", 9, 2.5F, {"wooden"}, {"three hole bar", "short bar"}, {"bar", "long thing"}},
      {"five-hole bar", "bar", 15, 2.5F, {"wooden"}, {"five hole bar", "medium bar"}, {"bar", "long thing"}},
      {"seven-hole bar",
       "bar",
       21,
       2.5F,
       {"wooden"},
       {"seven hole bar", "longest bar"},
       {"bar", "long thing"}},
      {"round bolt", "bolt", 4, 2.5F, bolts, {"slotted bolt", "slotted screw"}, {"bolt", "screw"}},
      {"hexagonal bolt", "bolt", 4, 2.5F, bolts, {"hexagonal bolt", "hex screw"}, {"bolt", "screw"}},
      {"cube", "nut", 3, 3, bright, {"cube", "block"}, {"nut", "angular thing"}},
      {"rhomb nut", "nut", 4, 2.5F, {"orange"}, {"rhomb", "diamond"}, {"nut", "angular thing"}},
      {"ring", "round thing", 2.5F, 2.5F, {"purple", "wooden"}, {"ring", "washer"}, round},
      {"socket", "round thing", 2.5F, 2.5F, {"white"}, {"socket", "sleeve"}, round},
      {"rim", "round thing", 4, 4, {"red"}, {"rim", "hub"}, round},
      {"tyre", "round thing", 5, 5, {"white"}, {"tyre", "wheel"}, round},
      {"assembly", "", 0, 0, {""}, {"assembly", "construction"}, {"structure"}}};
  return parts;
}

const std::vector<std::string>& kit_colours() {
  static const std::vector<std::string> colours{"red",   "orange", "wooden", "yellow",
                                                "white", "green",  "blue",   "purple"};
  return colours;
}

const KitPart& kit_part(const std::string& type) {
  return *std::ranges::find(kit_parts(), type, &KitPart::type);
}

Dialogue lay_table(const GeneratorOptions& options, Random& random) {
  const double width = std::sqrt(kRoomPerObject * (options.objects + options.assemblies) / 0.75);
  Dialogue table;
  for (int whole = 0; whole < options.assemblies + options.objects; ++whole) {
    std::vector<Piece> pieces =
        whole < options.assemblies
            ? build_assembly(random)
            : std::vector{piece_at(
                  pick_from(pick<std::string>({"bar", "bolt", "nut", "round thing"}, random), random), 0, 0)};
    find_room(pieces, table.scene, width, random);

    const int first = static_cast<int>(table.scene.objects.size());
    for (Piece& piece : pieces) {
      const int index = static_cast<int>(table.scene.objects.size());
      for (int& other : piece.touches) other += first;
      table.scene.objects.push_back({.id = std::to_string(index),
                                     .region = piece.box,
                                     .assembly = index == first ? kNoObject : first,
                                     .touches = piece.touches});
      table.truth.push_back({piece.part->type, pick(piece.part->colours, random)});
    }
  }
  return table;
}

}  // namespace roomlab::grounding
