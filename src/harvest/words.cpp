#include "harvest/words.hpp"

#include <array>
#include <ranges>
#include <set>

#include "roomlab/core/labels.hpp"
#include "roomlab/core/plurals.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::harvest {
namespace {

/// The keys of all endings of a tag's phrases: "lamps", "tablelamps" and "bedrooms".
std::vector<std::string> phrase_endings(const std::string& tag) {
  static const std::set<std::string_view> kJoiners{"and", "at", "by", "from", "in", "of", "on", "with"};
  std::vector<std::string> endings;
  const std::vector<std::string_view> words =
      corpus::split_words(std::string_view(tag).substr(0, tag.find_first_of("(,")), " _");
  std::string ending;
  for (const std::string_view word : words | std::views::reverse) {
    if (kJoiners.contains(word)) {
      ending.clear();
    } else {
      endings.push_back(ending.insert(0, label_key(word)));
    }
  }
  endings.push_back(label_key(tag));  // "chest of drawers"
  return endings;
}

}  // namespace

std::vector<std::string> spellings_of(const std::string& word, const corpus::Aliases& aliases) {
  std::vector<std::string> spellings{word};
  for (const auto& [name, others] : aliases) {
    if (label_key(name) == label_key(word)) spellings.insert(spellings.end(), others.begin(), others.end());
  }
  return spellings;
}

WordMatcher::WordMatcher(const Query& query) {
  for (const std::string& word : std::array{query.scenes, query.objects} | std::views::join) {
    for (const std::string& spelling : spellings_of(word, query.aliases)) {
      for (const std::string& form : singular_and_plurals(label_key(spelling))) words_.emplace(form, word);
    }
  }
}

std::vector<std::string> WordMatcher::with_words(const std::vector<std::string>& tags) const {
  std::set<std::string> all(tags.begin(), tags.end());
  for (const std::string& tag : tags) {
    for (const std::string& ending : phrase_endings(tag)) {
      for (auto [word, end] = words_.equal_range(ending); word != end; ++word) all.insert(word->second);
    }
  }
  return {all.begin(), all.end()};
}

}  // namespace roomlab::harvest
