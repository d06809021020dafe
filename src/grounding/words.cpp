#include "grounding/words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "roomlab/core/error.hpp"

namespace roomlab::grounding {
namespace {

constexpr auto kNamePlaceholder = "<name>";

bool is_letter_or_digit(utf8proc_int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

/// Every run of `length` characters, in order.
std::vector<std::string> pieces(const std::string& word, std::size_t length) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i <= word.size(); ++i) {
    if ((word[i] & 0xC0) != 0x80) starts.push_back(i);
  }
  std::vector<std::string> runs;
  for (std::size_t i = 0; i + length < starts.size(); ++i) {
    runs.push_back(word.substr(starts[i], starts[i + length] - starts[i]));
  }
  return runs;
}

std::string word_at(const Words& words, std::ptrdiff_t position) {
  return position < 0 ? "<start>" : position >= std::ssize(words) ? "<end>" : words[position];
}

}  // namespace

Words split_words(std::string_view text) {
  if (text.empty()) return {};
  utf8proc_uint8_t* folded = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                  UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, std::free);
  if (size < 0) throw InputError("the text is not UTF-8");

  Words words(1);
  for (utf8proc_ssize_t at = 0, length = 0; at < size; at += length) {
    utf8proc_int32_t character = 0;
    length = utf8proc_iterate(folded + at, size - at, &character);
    if (is_letter_or_digit(character)) {
      words.back().append(folded + at, folded + at + length);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  if (words.size() > kMaxWords) {
    throw InputError("the text has {} words, and the limit is {}", words.size(), kMaxWords);
  }
  return words;
}

Sentence read_sentence(std::string_view text, const Scene& scene) {
  std::vector<Words> names;
  names.reserve(scene.objects.size());
  for (const Object& object : scene.objects) names.push_back(split_words(object.name));

  const Words words = split_words(text);
  Sentence sentence;
  for (auto word = words.begin(); word != words.end();) {
    int named = kNoObject;
    std::ptrdiff_t longest = 0;
    for (int object = 0; const Words& name : names) {
      if (std::ssize(name) > longest &&
          std::mismatch(name.begin(), name.end(), word, words.end()).first == name.end()) {
        named = object;
        longest = std::ssize(name);
      }
      ++object;
    }
    sentence.words.push_back(named == kNoObject ? *word : kNamePlaceholder);
    sentence.named.push_back(named);
    word += std::max<std::ptrdiff_t>(longest, 1);
  }
  return sentence;
}

Cues context_cues(const Words& words, const std::set<std::string>& vocabulary) {
  Cues cues(words.size(), {{"bias"}});
  for (std::ptrdiff_t i = 0; i < std::ssize(words); ++i) {
    for (int offset = -2; offset <= 2; ++offset) {
      const std::string word = word_at(words, i + offset);
      const bool is_mark = word.starts_with('<');
      const std::string where(1, static_cast<char>('c' + offset));
      cues[i].push_back({where + " " + (is_mark || vocabulary.contains(word) ? word : "?"),
                         std::abs(offset) == 2 ? 0.5 : 1});
      if (std::abs(offset) == 2 || is_mark) continue;
      if (const auto runs = pieces(word, 4); !runs.empty()) {
        cues[i].push_back({where + "<" + runs.front(), 0.5});
        cues[i].push_back({where + ">" + pieces(word, 2).back(), 0.5});
      }
    }
  }
  return cues;
}

Cues meaning_cues(const Words& words, bool subwords) {
  Cues cues(words.size());
  for (std::ptrdiff_t i = 0; i < std::ssize(words); ++i) {
    if (words[i].empty()) continue;
    // Saying a word again is less than independent evidence.
    const double value = 1 / std::sqrt(std::ranges::count(words, words[i]));
    cues[i].push_back({words[i], value});
    if (!subwords || words[i] == kNamePlaceholder) continue;
    cues[i].push_back({word_at(words, i - 1) + " " + words[i], 0.4 * value});
    for (const std::string& piece : pieces("<" + words[i] + ">", 4)) {
      cues[i].push_back({"#" + piece, 0.5 * value});
    }
  }
  cues.push_back({{"<bias>"}});
  return cues;
}

Weights blank_weights(std::span<const Cues> sentences, int columns) {
  std::map<std::string_view, int> counts;
  for (const Cues& sentence : sentences) {
    for (const std::vector<Cue>& word : sentence) {
      for (const Cue& cue : word) ++counts[cue.name];
    }
  }
  Weights weights{.columns = columns};
  for (const auto& [name, count] : counts) {
    if (count > 1) weights.rows.emplace(name, static_cast<int>(weights.rows.size()));
  }
  weights.values.resize(weights.rows.size() * columns);
  return weights;
}

Features look_up(const Weights& weights, const Cues& cues) {
  Features features(cues.size());
  for (std::size_t i = 0; i < cues.size(); ++i) {
    for (const Cue& cue : cues[i]) {
      const auto found = weights.rows.find(cue.name);
      if (found != weights.rows.end()) features[i].push_back({found->second, cue.value});
    }
  }
  return features;
}

void add_scores(const Weights& weights, std::span<const Feature> features, std::span<double> scores) {
  for (const auto [row, value] : features) {
    for (int k = 0; k < weights.columns; ++k) scores[k] += value * weights.values[row * weights.columns + k];
  }
}

}  // namespace roomlab::grounding
