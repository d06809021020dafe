#include "grounding/tagger.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace roomlab::grounding {
namespace {

constexpr int kStates = kRoles * (kMaxReferences + 1);
using PerState = std::array<double, kStates>;

/// The tagger has seen its training speakers' phrasing only, and is too sure of a stranger's.
constexpr double kTemperature = 1.5;

int state_of(Tag tag) { return tag.clauses * kRoles + tag.role; }
Tag tag_of(int state) { return {static_cast<Role>(state % kRoles), state / kRoles}; }
bool may_end(int state) { return tag_of(state).role != kRelationWord; }

struct Move {
  int from = 0;
  int to = 0;
  std::vector<int> columns{};

  double score(const TaggerScores& scores) const {
    double sum = 0;
    for (const int column : columns) sum += scores[column];
    return sum;
  }
};

/// A clause is relation words and then reference words. Otherwise any order will do.
std::vector<Move> list_moves() {
  std::vector<Move> moves;
  for (int state = 0; state < kStates; ++state) {
    const Tag from = tag_of(state);
    if (from.clauses == 0 && (from.role == kRelationWord || from.role == kReferenceWord)) continue;
    for (const Role role : {kIntendedWord, kRelationWord, kReferenceWord, kNameWord}) {
      const bool begins = role == kRelationWord && from.role != kRelationWord;
      const Tag to{role, from.clauses + (begins ? 1 : 0)};
      const bool allowed = from.role == kRelationWord ? to.phrase() > 0
                                                      : role != kReferenceWord || from.role == kReferenceWord;
      if (!allowed || to.clauses > kMaxReferences) continue;
      moves.push_back({state, state_of(to), {from.role * kRoles + role, kRoles * kRoles + role}});
      if (begins && to.clauses > 1) moves.back().columns.push_back(kTaggerColumns - 1);
    }
  }
  return moves;
}

const std::vector<Move>& all_moves() {
  static const std::vector<Move> moves = list_moves();
  return moves;
}

/// The end of a path through the automaton.
struct Step {
  double score = 0;
  int state = 0;
  int previous = 0;  ///< Its place among the steps at the word before.
};

void keep_best(std::vector<Step>& steps, std::size_t count) {
  std::ranges::stable_sort(steps, std::greater{}, &Step::score);
  steps.resize(std::min(steps.size(), count));
}

/// Viterbi's algorithm with `count` paths to each state.
std::vector<std::vector<Step>> search_paths(std::span<const TaggerScores> scores, int count, bool naming) {
  std::vector<std::vector<Step>> trellis{{Step{}}};
  std::array<std::vector<Step>, kStates> arriving;
  for (const TaggerScores& word : scores) {
    const std::vector<Step>& before = trellis.back();
    for (const Move& move : all_moves()) {
      if (!naming && tag_of(move.to).role == kNameWord) continue;
      const double score = move.score(word);
      for (const Step& step : std::ranges::equal_range(before, move.from, {}, &Step::state)) {
        arriving[move.to].push_back({step.score + score, move.to, static_cast<int>(&step - before.data())});
      }
    }
    std::vector<Step>& after = trellis.emplace_back();
    for (std::vector<Step>& steps : arriving) {
      keep_best(steps, count);
      after.insert(after.end(), steps.begin(), steps.end());
      steps.clear();
    }
  }
  return trellis;
}

void normalise(PerState& values) {
  const double total = std::reduce(values.begin(), values.end());
  for (double& value : values) value /= total;
}

}  // namespace

std::vector<TaggerScores> score_words(const Weights& tagger, const Features& features) {
  std::vector<TaggerScores> scores(features.size());
  for (std::size_t i = 0; i < features.size(); ++i) add_scores(tagger, features[i], scores[i]);
  return scores;
}

std::vector<Reading> best_readings(std::span<const TaggerScores> scores, int count, bool naming) {
  const auto trellis = search_paths(scores, count, naming);
  std::vector<Step> ends = trellis.back();
  std::erase_if(ends, [](const Step& step) { return !may_end(step.state); });
  keep_best(ends, count);

  const auto weight = [&](double score) {
    return std::exp(std::max((score - ends.front().score) / kTemperature, -100.0));
  };
  std::vector<Reading> readings;
  for (Step step : ends) {
    Reading& reading = readings.emplace_back(Reading{std::vector<Tag>(scores.size()), weight(step.score)});
    for (std::size_t i = scores.size(); i-- > 0; step = trellis[i][step.previous]) {
      reading.tags[i] = tag_of(step.state);
    }
  }
  if (std::ranges::none_of(readings, [](const Reading& reading) { return reading.references() == 0; })) {
    double plain = 0;
    for (const TaggerScores& word : scores) plain += all_moves().front().score(word);
    readings.push_back({std::vector<Tag>(scores.size()), weight(plain)});
  }
  return readings;
}

std::vector<Reading> parse(const Model& model, const Words& words) {
  const Features features = look_up(model.tagger, context_cues(words, model.vocabulary));
  return best_readings(score_words(model.tagger, features), model.options.readings, model.naming);
}

TagPosterior tag_posterior(std::span<const TaggerScores> scores, const TagTable& evidence) {
  const std::vector<Move>& moves = all_moves();
  const std::size_t words = scores.size();
  std::vector<double> weights(words * moves.size());
  std::vector<PerState> forward(words + 1);
  forward[0][0] = 1;
  for (std::size_t i = 0, edge = 0; i < words; ++i) {
    for (const Move& move : moves) {
      const Tag to = tag_of(move.to);
      weights[edge] = std::exp(move.score(scores[i])) * evidence[i][to.role][to.clauses];
      forward[i + 1][move.to] += forward[i][move.from] * weights[edge++];
    }
    normalise(forward[i + 1]);
  }

  TagPosterior posterior{TagTable(words), std::vector<TaggerScores>(words)};
  PerState backward{};
  for (int state = 0; state < kStates; ++state) backward[state] = may_end(state) ? 1 : 0;
  for (std::size_t i = words; i-- > 0;) {
    const double* weight = &weights[i * moves.size()];
    PerState earlier{};
    for (std::size_t m = 0; m < moves.size(); ++m)
      earlier[moves[m].from] += weight[m] * backward[moves[m].to];
    const double total = std::inner_product(earlier.begin(), earlier.end(), forward[i].begin(), 0.0);
    for (std::size_t m = 0; m < moves.size(); ++m) {
      const double share = forward[i][moves[m].from] * weight[m] * backward[moves[m].to] / total;
      const Tag to = tag_of(moves[m].to);
      posterior.tags[i][to.role][to.clauses] += share;
      for (const int column : moves[m].columns) posterior.uses[i][column] += share;
    }
    backward = earlier;
    normalise(backward);
  }
  return posterior;
}

TagTable filled_table(std::size_t words, double value) {
  TagTable table(words);
  for (auto& word : table) {
    for (auto& role : word) role.fill(value);
  }
  return table;
}

}  // namespace roomlab::grounding
