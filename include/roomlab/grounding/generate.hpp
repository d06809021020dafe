#pragma once

// Table tops with the parts of a wooden construction kit, and English descriptions of them.

#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/grounding/corpus.hpp"

namespace roomlab::grounding {

/// The error rates are those of the paper's experiment.
struct GeneratorOptions {
  int speakers = 4;
  int scenes = 150;
  int objects = 20;
  int assemblies = 2;
  double verbal_errors = 0.21;
  double type_errors = 0.15;
  double colour_errors = 0.09;
  double other_side = 0.15;

  void describe(OptionList& list);
};

/// With one seed, the error rates change only the errors: scenes and intended wording stay the same.
Corpus generate(const GeneratorOptions& options, Seed seed);

}  // namespace roomlab::grounding
