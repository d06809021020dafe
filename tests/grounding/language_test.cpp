#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>
#include <regex>

#include "grounding/tagger.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::grounding {
namespace {

TEST_CASE("words are the same however they are typed") {
  CHECK(split_words("Das GRÜNE T-Stück, is’ groß?") == Words{"das", "grüne", "t", "stück", "is", "gross"});
  CHECK(split_words("gru\u0308n") == Words{"grün"});
  CHECK(split_words("\uFEFF3\u00A0holes\r\n") == Words{"3", "holes"});
  CHECK(split_words(" ... ").empty());
  CHECK_THROWS_WITH_AS(split_words("gr\xFCn"), "the text is not UTF-8", InputError);
}

TEST_CASE("a text beyond the limit is refused") {
  std::string text;
  for (int i = 0; i < kMaxWords; ++i) text += "red ";
  CHECK(split_words(text).size() == kMaxWords);
  CHECK_THROWS_AS(split_words(text + "cube"), InputError);
}

TEST_CASE("the longest name wins") {
  const Scene scene{{{.name = "motor"}, {.name = "Motor Unit"}}};
  CHECK(read_sentence("the motor unit by the motor", scene).named == std::vector{-1, 1, -1, -1, 0});
}

/// Every tagging that the grammar allows, written as letters, with its score.
std::map<std::string, double> all_taggings(const std::vector<TaggerScores>& scores) {
  static const std::regex grammar("[in]*(r+o+[in]*){0,2}");
  std::map<std::string, double> taggings;
  for (int code = 0; code < 1 << (2 * scores.size()); ++code) {
    std::string letters;
    double score = 0;
    for (int i = 0, before = kIntendedWord; i < std::ssize(scores); ++i) {
      const int role = (code >> (2 * i)) % kRoles;
      score += scores[i][before * kRoles + role] + scores[i][kRoles * kRoles + role];
      if (role == kRelationWord && before != role && letters.find('r') != std::string::npos)
        score += scores[i].back();
      letters += "iron"[role];
      before = role;
    }
    if (std::regex_match(letters, grammar)) taggings[letters] = score;
  }
  return taggings;
}

TEST_CASE("the tagger's best readings and marginals equal enumeration") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(Seed{seed});
    std::vector<TaggerScores> scores(random.integer(0, 6));
    for (TaggerScores& word : scores) std::ranges::generate(word, [&] { return random.normal(); });
    const auto taggings = all_taggings(scores);

    std::vector<std::pair<std::string, double>> ranked(taggings.begin(), taggings.end());
    std::ranges::sort(ranked, {}, [](const auto& entry) { return -entry.second; });
    const std::vector<Reading> readings = best_readings(scores, 5, true);
    RC_ASSERT(std::ranges::count(readings, 0, &Reading::references) > 0);
    for (std::size_t r = 0; r < std::min<std::size_t>(5, ranked.size()); ++r) {
      std::string letters;
      for (const Tag tag : readings.at(r).tags) letters += "iron"[tag.role];
      RC_ASSERT(letters == ranked[r].first);
    }

    const TagPosterior posterior = tag_posterior(scores, filled_table(scores.size(), 1));
    for (std::size_t i = 0; i < scores.size(); ++i) {
      double all = 0;
      double references = 0;
      for (const auto& [letters, score] : taggings) {
        all += std::exp(score);
        if (letters[i] == 'o') references += std::exp(score);
      }
      const auto& found = posterior.tags[i][kReferenceWord];
      RC_ASSERT(std::abs(found[1] + found[2] - references / all) < 1e-9);
    }
  }));
}

}  // namespace
}  // namespace roomlab::grounding
