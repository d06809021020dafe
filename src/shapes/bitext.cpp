#include <algorithm>
#include <cmath>

#include "shapes/training.hpp"

namespace roomlab::shapes {

Bitext::Bitext(std::vector<Example> examples, int words)
    : examples_(std::move(examples)), has_(examples_.size() * words), totals_(words), n_log_n_(size() + 1) {
  for (std::size_t i = 0; i < size(); ++i) {
    for (const int word : examples_[i].words) {
      has_[i * words + word] = 1;
      ++totals_[word];
    }
    const auto n = static_cast<double>(i + 1);
    n_log_n_[i + 1] = n * std::log(n);
  }
}

double Bitext::association(int word, int present, int shared) const {
  const int all = static_cast<int>(size());
  const int named = totals_[word];
  if (present < kLeastPresence || shared * all <= present * named) return 0;
  const std::vector<double>& f = n_log_n_;
  const double cells =
      f[shared] + f[present - shared] + f[named - shared] + f[all - present - named + shared];
  return (cells - f[present] - f[all - present] - f[named] - f[all - named] + f[all]) / all;
}

cv::Mat1d Bitext::associations(std::span<const Reading> readings, int tokens) const {
  std::vector<int> present(tokens);
  cv::Mat1i shared = cv::Mat1i::zeros(words(), tokens);
  for (std::size_t i = 0; i < size(); ++i) {
    for (const int token : readings[i].present) {
      ++present[token];
      for (const int word : examples_[i].words) ++shared(word, token);
    }
  }
  cv::Mat1d result(words(), tokens);
  for (int word = 0; word < words(); ++word) {
    for (int token = 0; token < tokens; ++token)
      result(word, token) = association(word, present[token], shared(word, token));
  }
  return result;
}

Bitext::Threshold Bitext::best_threshold(std::span<const Cost> costs, int word,
                                         std::size_t most_present) const {
  std::vector<std::pair<Cost, bool>> ranked;
  for (std::size_t i = 0; i < size(); ++i) {
    if (costs[i] < kNoMatch) ranked.emplace_back(costs[i], has(i, word));
  }
  std::ranges::sort(ranked);
  Threshold best;
  int shared = 0;
  for (std::size_t present = 1; present <= std::min(most_present, ranked.size()); ++present) {
    const auto [cost, is_named] = ranked[present - 1];
    shared += is_named ? 1 : 0;
    if (present < ranked.size() && ranked[present].first == cost) continue;
    const double value = association(word, static_cast<int>(present), shared);
    if (value > best.association) best = {static_cast<Cost>(cost + 1), value};
  }
  return best;
}

std::vector<Reading> Bitext::read(const Tokens& tokens) const {
  return parallel_map(size(),
                      [&](std::size_t i) { return tokens.read(*examples_[i].picture, examples_[i].group); });
}

TranslationFit Bitext::translate(const Tokens& tokens, std::span<const Reading> readings,
                                 int iterations) const {
  std::vector<Situation> situations;
  situations.reserve(size());
  for (std::size_t i = 0; i < size(); ++i)
    situations.push_back({tokens.fuse(readings[i].present), examples_[i].words});
  return fit_translation(situations, tokens.size(), words(), iterations);
}

std::vector<int> largest_of(std::span<const double> values, int count) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(values); ++i) {
    if (values[i] > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater{}, [&](int i) { return values[i]; });
  order.resize(std::min<std::size_t>(order.size(), count));
  return order;
}

}  // namespace roomlab::shapes
