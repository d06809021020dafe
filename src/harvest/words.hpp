#pragma once

#include <map>
#include <string>
#include <vector>

#include "roomlab/harvest/harvest.hpp"

namespace roomlab::harvest {

/// A scene or object word, then its aliases.
std::vector<std::string> spellings_of(const std::string& word, const corpus::Aliases& aliases);

/// Finds an experiment's words in tags and category names, singular or plural. An English phrase
/// is about its last word, so "Table lamps in bedrooms" mentions a lamp and a bedroom, but no table.
class WordMatcher {
 public:
  explicit WordMatcher(const Query& query);

  /// The tags and the words that they mention, sorted and each once.
  std::vector<std::string> with_words(const std::vector<std::string>& tags) const;

 private:
  std::multimap<std::string, std::string> words_;  ///< By the key of each spelling.
};

}  // namespace roomlab::harvest
