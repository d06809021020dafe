#pragma once

#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::testing {

/// Two words, two fragment classes and one compound, which every picture has.
inline shapes::WordModel tiny_word_model() {
  using learn::Matrix;
  const shapes::FragmentClass corner{{{{{-2, 0, 0}, {0, 0, 0}, {0, 2, 64}}, 16, 16}}};
  const shapes::Vocabulary vocabulary{{.size = 32}, {.directions = 2, .scales = {1}}, {corner, corner}};
  const shapes::Tokens tokens{
      vocabulary.chamfer.transformations(), 9, 1, {{{0, 1}, {0, 1}, {{}}}}, {5000, 5000, 5000}};
  const std::vector<shapes::Voter> voters{{2, {0, 0, 4, 4}, 1}};
  return {vocabulary,
          {{"disc", "wedge"},
           32,
           tokens,
           {Matrix(4, 2, 0.5F)},
           shapes::WordWeights{1, 1, 1, 1, Matrix(5, 1), Matrix(1, 2, 1)},
           {voters, voters},
           {{1}, {0, 0}}}};
}

}  // namespace roomlab::testing
