#pragma once

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::simulate {

/// The defaults are the protocol of Wachsmuth and Swadzba, section 3.
struct CatalogueOptions {
  int train = 300;
  int test = 225;
  double groups = 0.4;
  int most_nouns = 4;

  void describe(OptionList& list);
};

/// Pictures of 256x256 pixels, of single pieces of furniture and of groups, against white. A caption
/// such as "Dining table with 2 chairs and floor lamp, oak" names every piece, in no telling order, and
/// each piece has a box under its noun. No two pictures share a piece.
Dataset simulate_catalogue(const CatalogueOptions& options, Seed seed);

}  // namespace roomlab::simulate
