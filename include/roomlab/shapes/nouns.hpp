#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/core/options.hpp"

namespace roomlab::shapes {

struct NounOptions {
  std::vector<std::string> nouns{"table",    "chair",  "armchair", "stool", "bench", "sofa",
                                 "lamp",     "desk",   "wardrobe", "bed",   "chest", "cabinet",
                                 "bookcase", "mirror", "shelf",    "rug"};
  std::vector<std::string> extra_nouns{};
  /// What a word or a run of words stands for, where the rules would go wrong: "couch" is a sofa.
  std::map<std::string, std::vector<std::string>> phrases{};

  void describe(OptionList& list);
};

/// Finds what a caption names, in place of the paper's tagger and partial parser:
///
/// 1. Only the text before the first comma counts. Catalogues list colours and materials after it.
/// 2. Case and plurals do not matter, and a noun may have several words ("chaise longue").
/// 3. Of nouns with only spaces between them the last is the head: a "table lamp" is a lamp, whereas
///    a "sofa-bed" and a "table with lamp" are both.
class NounFinder {
 public:
  /// Throws InputError for a noun without a letter, or a phrase that stands for an unlisted noun.
  explicit NounFinder(const NounOptions& options);

  /// Each once, in the order of the options.
  const std::vector<std::string>& nouns() const { return nouns_; }
  /// Ascending indices into `nouns`.
  std::vector<int> find(std::string_view caption) const;

 private:
  struct Term {
    std::vector<std::string> words;
    std::vector<int> nouns;
  };

  std::vector<std::string> nouns_;
  std::vector<Term> terms_;  ///< The longest first.
};

}  // namespace roomlab::shapes
