// Melamed finds the word pairs of a parallel text that translate as a whole. He predicts what fusing each
// pair would add to the mutual information of the translation model, fuses the promising ones on trial,
// and keeps those that did add. Fused pairs are tokens in the next round, so compounds grow.
//
// His pairs are neighbours in a sentence. Ours are neighbours by Eq. 8.

#include <algorithm>
#include <set>

#include "shapes/training.hpp"

namespace roomlab::shapes {
namespace {

constexpr int kPairsPerToken = 4;  ///< Relations are fitted to this many times `shortlist` pairs a word.

using TokenPair = std::array<int, 2>;

struct Candidate {
  Compound compound{};
  Cost threshold = 0;
  double predicted_gain = 0;
};

/// One round's view of the training pictures.
class CompoundRound {
 public:
  CompoundRound(const Tokens& tokens, const Bitext& bitext, std::span<const Reading> readings,
                const CompoundOptions& options)
      : tokens_(tokens),
        bitext_(bitext),
        options_(options),
        associations_(bitext.associations(readings, tokens.size())),
        pictures_with_(tokens.size()) {
    for (int i = 0; i < std::ssize(readings); ++i) {
      for (const int token : readings[i].present) pictures_with_[token].push_back(i);
    }
  }

  /// The pairs of the word's best tokens that promise a gain.
  std::vector<Candidate> candidates_for(int word, const std::set<TokenPair>& tried) const {
    const std::vector<int> best =
        largest_of({associations_[word], pictures_with_.size()}, options_.shortlist);
    std::vector<TokenPair> pairs;
    std::vector<double> together;
    for (const int a : best) {
      for (const int b : best) {
        if (a <= b || tried.contains({a, b}) || joined_parts({a, b}).empty()) continue;
        const std::vector<int> both = pictures_with({a, b});
        const auto shared = std::ranges::count_if(both, [&](int i) { return bitext_.has(i, word); });
        if (shared < options_.occurrences) continue;
        pairs.push_back({a, b});
        together.push_back(
            bitext_.association(word, static_cast<int>(both.size()), static_cast<int>(shared)));
      }
    }
    std::vector<Candidate> candidates;
    for (const int pair : largest_of(together, kPairsPerToken * options_.shortlist)) {
      Candidate candidate = relate(pairs[pair], word);
      if (candidate.predicted_gain > 0) candidates.push_back(std::move(candidate));
    }
    return candidates;
  }

 private:
  /// Empty if the two share a class or have too many.
  std::vector<int> joined_parts(TokenPair pair) const {
    std::vector<int> parts = tokens_.parts_of(pair[0]);
    for (const int part : tokens_.parts_of(pair[1])) {
      if (std::ssize(parts) == options_.parts || std::ranges::count(parts, part) > 0) return {};
      parts.push_back(part);
    }
    return parts;
  }

  std::vector<int> pictures_with(TokenPair pair) const {
    std::vector<int> both;
    std::ranges::set_intersection(pictures_with_[pair[0]], pictures_with_[pair[1]], std::back_inserter(both));
    return both;
  }

  /// Where the classes of a token lie in a training picture that has it.
  void append_hits(int token, const Example& example, std::vector<Hit>& hits) const {
    if (token < tokens_.classes()) {
      hits.push_back(example.picture->classes[token].hits[0]);
      return;
    }
    const Compound& compound = tokens_.compounds[token - tokens_.classes()];
    const CompoundMatch found = tokens_.match(compound, *example.picture, example.group);
    hits.insert(hits.end(), found.hits.begin(), found.hits.begin() + std::ssize(compound.parts));
  }

  /// Collects the pair's offsets in the word's pictures. The gain that it promises is how much more it
  /// then says about the word than the better of its two tokens.
  Candidate relate(TokenPair pair, int word) const {
    Compound compound{.sources = pair, .parts = joined_parts(pair), .word = word};
    for (const int i : pictures_with(pair)) {
      if (!bitext_.has(i, word)) continue;
      const Example& example = bitext_.examples()[i];
      std::vector<Hit> hits;
      for (const int token : pair) append_hits(token, example, hits);
      compound.occurrences.push_back(tokens_.arrangement(hits));
      compound.occurrences.back().group = example.group;
    }
    std::vector<Cost> costs;
    costs.reserve(bitext_.size());
    for (const Example& example : bitext_.examples()) {
      const bool is_possible = tokens_.has_parts(compound, *example.picture);
      costs.push_back(is_possible ? tokens_.match(compound, *example.picture, example.group).cost : kNoMatch);
    }
    const auto [threshold, association] = bitext_.best_threshold(costs, word, costs.size());
    const double apart = std::max(associations_(word, pair[0]), associations_(word, pair[1]));
    return {std::move(compound), threshold, association - apart};
  }

  const Tokens& tokens_;
  const Bitext& bitext_;
  CompoundOptions options_;
  cv::Mat1d associations_;
  std::vector<std::vector<int>> pictures_with_;
};

/// The most promising candidates that share no token, so that each one's effect can be told from the others'.
std::vector<Candidate> without_rivals(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, std::greater{}, &Candidate::predicted_gain);
  std::set<int> taken;
  std::vector<Candidate> kept;
  for (Candidate& candidate : candidates) {
    const auto [a, b] = candidate.compound.sources;
    if (taken.contains(a) || taken.contains(b)) continue;
    taken.insert({a, b});
    kept.push_back(std::move(candidate));
  }
  return kept;
}

void adopt(Tokens& tokens, const Candidate& candidate) {
  tokens.compounds.push_back(candidate.compound);
  tokens.thresholds.push_back(candidate.threshold);
}

}  // namespace

void find_compounds(Tokens& tokens, const Bitext& bitext, const LexiconOptions& options) {
  std::set<TokenPair> tried;
  for (int round = 0; round < options.compounds.rounds; ++round) {
    const std::vector<Reading> readings = bitext.read(tokens);
    const std::vector<double> before = bitext.translate(tokens, readings, options.iterations).information;

    const CompoundRound search(tokens, bitext, readings, options.compounds);
    std::vector<Candidate> candidates;
    const auto candidates_for = [&](std::size_t word) {
      return search.candidates_for(static_cast<int>(word), tried);
    };
    for (std::vector<Candidate>& some : parallel_map(bitext.words(), candidates_for)) {
      std::ranges::move(some, std::back_inserter(candidates));
    }
    candidates = without_rivals(std::move(candidates));

    Tokens trial = tokens;
    for (const Candidate& candidate : candidates) adopt(trial, candidate);
    const std::vector<double> after =
        bitext.translate(trial, bitext.read(trial), options.iterations).information;
    std::size_t fused = before.size();
    for (const Candidate& candidate : candidates) {
      const auto [a, b] = candidate.compound.sources;
      tried.insert({a, b});
      if (after[fused++] + after[a] + after[b] > before[a] + before[b]) adopt(tokens, candidate);
    }
  }
}

}  // namespace roomlab::shapes
