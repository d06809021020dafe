#pragma once

#include <array>

#include "grounding/layout.hpp"

namespace roomlab::grounding {

struct Block {
  int start = 0;
  int size = 0;

  int end() const { return start + size; }
};

/// What a word can speak of: the lexicon's columns, in a block for each hidden variable. A weight for
/// a superclass counts for every type under it.
struct Meanings {
  Block type, colour, across, along, relation, superclasses;

  explicit Meanings(const Model& model)
      : type{0, model.type.size()},
        colour{type.end(), model.colour.size()},
        across{colour.end(), kZones},
        along{across.end(), kZones},
        relation{along.end(), kRelations},
        superclasses{relation.end(), static_cast<int>(model.superclasses.size())} {}

  std::array<Block, 5> variables() const { return {type, colour, across, along, relation}; }
};

}  // namespace roomlab::grounding
