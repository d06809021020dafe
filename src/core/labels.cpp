#include "roomlab/core/labels.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

namespace roomlab {
namespace {

/// Levenshtein's distance, one row at a time.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// Unicode's NFKC_Casefold, with every dash a hyphen. Bytes that are not UTF-8 stay as they are.
std::string folded(std::string_view text) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  const auto plain_dash = [](utf8proc_int32_t letter, void* /*unused*/) {
    return utf8proc_category(letter) == UTF8PROC_CATEGORY_PD ? '-' : letter;
  };
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                    std::ssize(text), &result, kOptions, plain_dash, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

// Case, letter width, normal form and a final stop make no difference. Accents and signs, as in "c++", do.
std::string label_key(std::string_view label) {
  const bool is_ascii = std::ranges::all_of(label, [](unsigned char byte) { return byte < 0x80; });
  std::string key = is_ascii ? std::string(label) : folded(label);
  std::erase_if(
      key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-' || letter == '\t'; });
  for (char& letter : key) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  while (key.ends_with('.')) key.pop_back();
  return key;
}

std::optional<int> find_label(std::span<const std::string> labels, std::string_view label) {
  const auto found = std::ranges::find(labels, label_key(label), label_key);
  if (found == labels.end()) return std::nullopt;
  return static_cast<int>(found - labels.begin());
}

std::vector<std::string> nearest_words(std::string_view word, std::span<const std::string> candidates,
                                       std::size_t count) {
  constexpr std::size_t kLongestWord = 200;  // The distance takes quadratic time.
  const std::string key = label_key(word.substr(0, kLongestWord));
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string& candidate : candidates) {
    ranked.emplace_back(edit_distance(key, label_key(candidate)), candidate);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i) nearest.emplace_back(ranked[i].second);
  return nearest;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const std::vector<std::string> nearest = nearest_words(word, candidates, 1);
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest.front());
}

}  // namespace roomlab
