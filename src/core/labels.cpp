#include "roomlab/core/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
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

}  // namespace

std::string label_key(std::string_view label) {
  std::string key;
  key.reserve(label.size());
  for (const char letter : label) {
    if (letter == ' ' || letter == '_' || letter == '-' || letter == '\t') continue;
    key.push_back(letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter);
  }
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
