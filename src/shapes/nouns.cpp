#include "roomlab/shapes/nouns.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::shapes {
namespace {

struct CaptionWord {
  std::string text;
  bool follows_closely;  ///< Nothing but spaces parts it from the word before.
};

/// Bytes beyond ASCII count as letters, which keeps words of UTF-8 whole.
bool is_letter(unsigned char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c >= 0x80; }

/// Word processors and web pages put no-break spaces, dashes and curly quotes where ASCII has its own.
std::string with_plain_punctuation(std::string text) {
  using Swap = std::pair<std::string_view, std::string_view>;
  for (const auto& [fancy, plain] :
       {Swap{"\u00a0", " "}, Swap{"\u2011", "-"}, Swap{"\u2013", "-"}, Swap{"\u2014", "-"},
        Swap{"\u2018", "'"}, Swap{"\u2019", "'"}, Swap{"\u201c", "'"}, Swap{"\u201d", "'"}}) {
    for (std::size_t at = 0; (at = text.find(fancy, at)) != std::string::npos;)
      text.replace(at, fancy.size(), plain);
  }
  return text;
}

std::vector<CaptionWord> split_words(std::string_view written) {
  const std::string text = with_plain_punctuation(std::string(written));
  std::vector<CaptionWord> words;
  for (auto end = text.begin();;) {
    const auto start = std::find_if(end, text.end(), is_letter);
    if (start == text.end()) return words;
    const bool only_spaces =
        std::all_of(end, start, [](char c) { return c == ' ' || c == '\t' || c == '_'; });
    end = std::find_if_not(start, text.end(), is_letter);
    words.push_back({label_key(std::string(start, end)), only_spaces});
  }
}

bool is_form_of(const CaptionWord& word, const std::string& noun) {
  const auto swaps = [&](std::string_view singular, const char* plural) {
    return noun.ends_with(singular) && word.text == noun.substr(0, noun.size() - singular.size()) + plural;
  };
  return word.text == noun || swaps("", "s") || swaps("", "es") || swaps("y", "ies") || swaps("f", "ves") ||
         swaps("fe", "ves");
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
