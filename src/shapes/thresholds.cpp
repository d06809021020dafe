// The detection threshold of each fragment class, the paper's eta, fitted to the translation model.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "shapes/training.hpp"

namespace roomlab::shapes {
namespace {

std::vector<Cost> costs_of_class(const Bitext& bitext, std::size_t fragment_class) {
  std::vector<Cost> costs;
  costs.reserve(bitext.size());
  for (const Example& example : bitext.examples())
    costs.push_back(example.picture->classes[fragment_class].hits[0].cost);
  return costs;
}

/// The word to which a token owes most of its information, t(w | v) log(t(w | v) / p(w)).
int translation_of(const Translation& model, std::size_t token, std::span<const double> frequencies) {
  const auto information = [&](int word) {
    const double chance = model.table(token, word);
    return chance > 0 && frequencies[word] > 0 ? chance * std::log(chance / frequencies[word]) : -1.0;
  };
  return std::ranges::max(std::views::iota(0, model.table.columns), {}, information);
}

}  // namespace

void learn_thresholds(Tokens& tokens, const Bitext& bitext, const LexiconOptions& options) {
  const std::size_t classes = bitext.examples().front().picture->classes.size();
  const auto share = static_cast<std::size_t>(options.presence * static_cast<float>(bitext.size()));
  const std::size_t most_present = std::min(std::max<std::size_t>(share, 2 * kLeastPresence), bitext.size());
  tokens.thresholds = parallel_map(classes, [&](std::size_t v) {
    std::vector<Cost> costs = costs_of_class(bitext, v);
    const auto quantile = costs.begin() + static_cast<int>(most_present) - 1;
    std::ranges::nth_element(costs, quantile);
    return *quantile;
  });

  std::vector<double> frequencies(bitext.words());
  for (const Example& example : bitext.examples()) {
    for (const int word : example.words) ++frequencies[word];
  }
  cv::normalize(frequencies, frequencies, 1, 0, cv::NORM_L1);
  for (int round = 0; round < options.threshold_rounds; ++round) {
    const Translation model = bitext.translate(tokens, bitext.read(tokens), options.iterations).model;
    tokens.thresholds = parallel_map(classes, [&](std::size_t v) {
      return bitext
          .best_threshold(costs_of_class(bitext, v), translation_of(model, v, frequencies), most_present)
          .cost;
    });
  }
}

}  // namespace roomlab::shapes
