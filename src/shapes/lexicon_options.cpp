#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::shapes {

void CompoundOptions::describe(OptionList& list) {
  list.add("rounds", rounds, "Rounds of Melamed's search; 0 leaves single fragments.").within(0, 20);
  list.add("parts", parts, "The most fragment classes in a compound.").within(2, kMostParts);
  list.add("shortlist", shortlist, "Pairs are sought among this many of each word's best tokens.")
      .within(2, 500);
  list.add("occurrences", occurrences, "The fewest pictures of its word that a compound occurs in.")
      .at_least(2);
  list.add("sigma", sigma, "The width of Eq. 8's kernels, as a share of the canvas.").within(0.001, 1);
}

void WeightOptions::describe(OptionList& list) {
  list.add("sharpness", sharpness, "A response is exp(-sharpness d), where no match has d = 1.")
      .within(0.1, 20);
  list.add("home", home, "The weight of responses near a fragment's home, against those anywhere.")
      .within(0, 100);
  list.add("compounds", compounds, "The weight of compounds' responses, likewise.").within(0, 100);
  list.add("gamma", gamma, "The kernel is exp(-gamma D), where the mean squared distance D is 1.")
      .within(0.001, 100);
  list.add("ridge", ridge, "The regularisation of the regression.").within(0.001, 1000);
}

void LexiconOptions::describe(OptionList& list) {
  list.choice("scoring", scoring, {{"translation", Scoring::translation}, {"weights", Scoring::weights}},
              "Words are scored by the translation model, or by discriminative weights on the same tokens.");
  list.add("iterations", iterations, "Iterations of EM.").within(1, 1000);
  list.add("threshold_rounds", threshold_rounds, "Times that thresholds are fitted to the translation model.")
      .within(0, 20);
  list.add("presence", presence, "The largest share of training pictures that a class may be found in.")
      .within(0.001, 1);
  list.group("compounds", compounds);
  list.group("weights", weights);
}

}  // namespace roomlab::shapes
