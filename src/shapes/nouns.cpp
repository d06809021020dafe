#include "roomlab/shapes/nouns.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/plurals.hpp"

namespace roomlab::shapes {
namespace {

struct CaptionWord {
  std::string text;
  bool follows_closely;  ///< Nothing but spaces parts it from the word before.
};

/// The runs of letters, in any script.
std::vector<CaptionWord> split_words(std::string_view text) {
  std::vector<CaptionWord> words;
  bool in_word = false;
  bool only_spaces = true;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    if (length < 0) throw InputError("a caption or a noun is not UTF-8");
    const utf8proc_category_t category = utf8proc_category(character);
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
    if (is_letter) {
      if (!in_word) words.push_back({"", std::exchange(only_spaces, true)});
      words.back().text += text.substr(0, length);
    } else if (category != UTF8PROC_CATEGORY_ZS && character != '\t' && character != '_') {
      only_spaces = false;
    }
    in_word = is_letter;
    text.remove_prefix(length);
  }
  for (CaptionWord& word : words) word.text = label_key(word.text);
  return words;
}

bool is_form_of(const CaptionWord& word, const std::string& noun) {
  return std::ranges::count(singular_and_plurals(noun), word.text) > 0;
}

std::vector<std::string> term_words(const std::string& term) {
  std::vector<std::string> words;
  for (CaptionWord& word : split_words(term)) words.push_back(std::move(word.text));
  if (words.empty()) throw InputError("'{}' cannot be a noun or a phrase, as it has no letter", term);
  return words;
}

}  // namespace

void NounOptions::describe(OptionList& list) {
  list.add("nouns", nouns, "The nouns to look for, in the singular.");
  list.add("extra_nouns", extra_nouns, "More of them, to extend the list without repeating it.");
  list.table("phrases", phrases, "The nouns that a word or phrase stands for; an empty list for none.");
}

NounFinder::NounFinder(const NounOptions& options) {
  for (const auto* list : {&options.nouns, &options.extra_nouns}) {
    for (const std::string& noun : *list) {
      if (!find_label(nouns_, noun)) nouns_.push_back(noun);
    }
  }
  for (const auto& [phrase, meanings] : options.phrases) {
    Term& term = terms_.emplace_back(Term{term_words(phrase), {}});
    for (const std::string& meaning : meanings) {
      const std::optional<int> noun = find_label(nouns_, meaning);
      if (!noun) {
        throw InputError("the phrase '{}' stands for '{}', which is not among the nouns{}", phrase, meaning,
                         did_you_mean(meaning, nouns_));
      }
      term.nouns.push_back(*noun);
    }
  }
  for (int noun = 0; noun < std::ssize(nouns_); ++noun) terms_.push_back({term_words(nouns_[noun]), {noun}});
  std::ranges::stable_sort(terms_, std::greater{}, [](const Term& term) { return term.words.size(); });
}

std::vector<int> NounFinder::find(std::string_view caption) const {
  const std::vector<CaptionWord> words = split_words(caption.substr(0, caption.find(',')));
  const auto term_at = [&](std::size_t start) {
    const auto rest = std::span(words).subspan(start);
    return std::ranges::find_if(terms_, [&](const Term& term) {
      return term.words.size() <= rest.size() &&
             std::ranges::equal(rest.first(term.words.size()), term.words, is_form_of);
    });
  };

  std::set<int> found;
  for (std::size_t at = 0; at < words.size();) {
    const auto term = term_at(at);
    at += term == terms_.end() ? 1 : term->words.size();
    if (term == terms_.end()) continue;
    const bool is_modifier = at < words.size() && words[at].follows_closely && term_at(at) != terms_.end();
    if (!is_modifier) found.insert(term->nouns.begin(), term->nouns.end());
  }
  return {found.begin(), found.end()};
}

}  // namespace roomlab::shapes
