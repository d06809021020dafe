#include "roomlab/shapes/translation.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "roomlab/core/seed.hpp"

namespace roomlab::shapes {

TEST_CASE("EM never lowers the likelihood, which is that of the table it returns") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random({seed});
    const int tokens = random.integer(1, 12);
    const int words = random.integer(1, 5);
    std::vector<Situation> situations(random.integer(0, 20));
    for (Situation& situation : situations) {
      for (int k = random.integer(0, 6); k > 0; --k)
        situation.tokens.push_back(random.integer(0, tokens - 1));
      for (int k = random.integer(0, 4); k > 0; --k) situation.words.push_back(random.integer(0, words - 1));
    }
    const TranslationFit fit = fit_translation(situations, tokens, words, 25);
    for (std::size_t i = 1; i < fit.log_likelihoods.size(); ++i) {
      RC_ASSERT(fit.log_likelihoods[i] >= fit.log_likelihoods[i - 1] - 1e-9);
    }
    double recomputed = 0;
    for (const Situation& situation : situations) {
      const std::vector<float> chances = fit.model.translate(situation.tokens);
      RC_ASSERT(std::abs(std::reduce(chances.begin(), chances.end()) - 1) < 1e-5);
      for (const int word : situation.words) recomputed += std::log(chances[word]);
    }
    RC_ASSERT(std::abs(recomputed - fit.log_likelihoods.back()) < 1e-4);
  }));
}

TEST_CASE("EM recovers a planted lexicon from captions that never name one thing alone") {
  constexpr int kWords = 8;
  constexpr int kPlanted = 3 * kWords;  // Token v means word v / 3.
  constexpr int kTokens = kPlanted + 10;
  Random random({7});
  std::vector<Situation> situations(600);
  for (Situation& situation : situations) {
    situation.words.resize(kWords);
    std::iota(situation.words.begin(), situation.words.end(), 0);
    random.shuffle(situation.words);
    situation.words.resize(random.integer(2, 4));
    for (int token = 0; token < kTokens; ++token) {
      const bool is_meant = std::ranges::count(situation.words, token / 3) > 0;
      if (random.chance(token >= kPlanted ? 0.3 : is_meant ? 0.8 : 0.03)) situation.tokens.push_back(token);
    }
  }
  const TranslationFit fit = fit_translation(situations, kTokens, kWords, 30);
  const double most_by_chance = *std::max_element(fit.information.begin() + kPlanted, fit.information.end());
  for (int token = 0; token < kPlanted; ++token) {
    CHECK(fit.model.table(token, token / 3) > 0.9);
    CHECK(fit.information[token] > 2 * most_by_chance);
  }
}

TEST_CASE("one iteration of EM gives the counts worked out by hand") {
  // Word 0 is shared three ways in the first picture, and word 1 two ways in the second.
  const std::vector<Situation> situations{{{0, 1}, {0}}, {{1}, {1}}};
  const learn::Matrix table = fit_translation(situations, 2, 2, 1).model.table;
  CHECK(table(0, 0) == doctest::Approx(1));
  CHECK(table(1, 0) == doctest::Approx((1 / 3.0) / (1 / 3.0 + 1 / 2.0)));
}

}  // namespace roomlab::shapes
