#pragma once

// The edges of the scene graph, graded by geometry. All is in the camera's frame; a speaker on
// another side of the table only permutes the directions and axes.

#include <array>
#include <string_view>
#include <vector>

#include "roomlab/grounding/model.hpp"
#include "roomlab/grounding/scene.hpp"

namespace roomlab::grounding {

/// How the intended object stands to a reference object. The directions come first, from "right of"
/// through "in front of". They and the next two hold between whole objects, for which a part stands
/// where its assembly does. The three after those hold within an assembly.
inline constexpr int kDirections = 8;
enum Relation { kNear = kDirections, kBetween, kTouching, kPartOf, kHasPart, kAnywhere, kRelations };

inline constexpr std::array<std::string_view, kRelations> kRelationNames{
    "right of",      "in front and right of",
    "in front of",   "in front and left of",
    "left of",       "behind and left of",
    "behind",        "behind and right of",
    "near",          "between",
    "touching",      "part of",
    "with the part", "unrelated to"};

/// What a speaker in this frame calls a relation that the camera sees.
constexpr int as_spoken(int relation, int frame) {
  return relation < kDirections ? (relation + kDirections - 2 * frame) % kDirections : relation;
}

/// P(RO | IO, relation), up to the relation's share of all references.
struct Grade {
  int relation = kAnywhere;
  double value = 0;
};

/// At most four relations hold from one object to another: two adjacent directions, nearness or a
/// topological one, and kAnywhere. This sparseness is what makes inference quick.
using Link = std::array<Grade, 4>;

/// Two objects between which the intended one lies. Either may be mentioned first.
struct Flanks {
  int first = 0;
  int second = 0;
  double grade = 0;
};

/// Each axis of the table has this many overlapping zones, from which words such as "middle" choose.
inline constexpr int kZones = 7;
using Zones = std::array<double, kZones>;

struct Layout {
  int objects = 0;
  std::vector<Link> links{};
  std::vector<std::vector<Flanks>> flanks{};        ///< For each object.
  std::vector<std::array<Zones, kFrames>> zones{};  ///< For each object, along +x, +y, -x and -y.

  const Link& link(int intended, int reference) const { return links[intended * objects + reference]; }
  /// From the speaker's left to their right.
  const Zones& across(int object, int frame) const { return zones[object][frame]; }
  /// From the far side of the table to the speaker's.
  const Zones& along(int object, int frame) const { return zones[object][(frame + 1) % kFrames]; }
};

/// Distances count in mean gaps between neighbours, so the scene's unit does not matter. Nearness
/// halves at `reach` such gaps.
Layout lay_out(const Scene& scene, double reach);

}  // namespace roomlab::grounding
