// Whether a word model that came from a file is safe to use.

#include <ranges>

#include "roomlab/learn/soundness.hpp"
#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::shapes {
namespace {

void check_tokens(const Tokens& tokens, const Vocabulary& vocabulary) {
  constexpr int kLargestCanvas = 256;
  expect_sound(tokens.classes() == std::ssize(vocabulary.classes) &&
                   tokens.transformations.size() == vocabulary.chamfer.transformations().size() &&
                   all_within(std::array{tokens.sigma, tokens.cost_per_nat}, 1e-3, 1e6),
               "tokens");
  const auto is_on_canvas = [](const Compound::Occurrence& seen) {
    return all_within(seen.x, -kLargestCanvas, kLargestCanvas) &&
           all_within(seen.y, -kLargestCanvas, kLargestCanvas);
  };
  for (const Compound& compound : tokens.compounds) {
    expect_sound(compound.parts.size() >= 2 && compound.parts.size() <= kMostParts &&
                     all_below(compound.parts, tokens.classes()) &&
                     all_below(compound.sources, tokens.size()) &&
                     std::ranges::all_of(compound.occurrences, is_on_canvas),
                 "compounds");
  }
}

}  // namespace

void WordModel::check() const {
  vocabulary.check();
  const Tokens& tokens = lexicon.tokens;
  check_tokens(tokens, vocabulary);

  const std::ptrdiff_t words = std::ssize(lexicon.words);
  expect_sound(words > 0 && lexicon.canvas == vocabulary.edges.size &&
                   has_shape(lexicon.translation.table, tokens.size() + 1, words),
               "translations");
  if (const auto& weights = lexicon.weights) {
    const int pictures = weights->responses.columns;
    expect_sound(has_shape(weights->responses, tokens.size() + tokens.classes(), pictures) &&
                     has_shape(weights->coefficients, pictures, words),
                 "words' weights");
  }
  const auto votes = [&](const std::vector<Voter>& voters) {
    return all_below(voters | std::views::transform(&Voter::token), tokens.size());
  };
  expect_sound(std::ssize(lexicon.voters) == words && std::ranges::all_of(lexicon.voters, votes), "voters");
  learn::check_calibration(lexicon.calibration, 1, 2);
}

}  // namespace roomlab::shapes
