// Between tables, whose rows have names, and matrices. A table of features can take gigabytes.

#include <algorithm>
#include <set>
#include <unordered_map>

#include "roomlab/core/error.hpp"
#include "roomlab/learn/classifier.hpp"

namespace roomlab::learn {
namespace {

Matrix first_rows(ScoreTable table, std::size_t count) {
  Matrix rows(0, static_cast<int>(table.columns.size()));
  rows.rows = static_cast<int>(count);
  rows.values = std::move(table.values);
  rows.values.resize(count * table.columns.size());
  return rows;
}

}  // namespace

Matrix rows_of(const ScoreTable& table, const std::vector<std::string>& items) {
  return first_rows(table.select(items), items.size());
}

Matrix take_rows(ScoreTable table, const std::vector<std::string>& items) {
  std::unordered_map<std::string, std::size_t> waiting;
  for (std::size_t i = 0; i < table.items.size(); ++i) waiting.emplace(table.items[i], i);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto found = waiting.extract(items[i]);
    if (!found) throw InputError("the table has no row for the item '{}'", items[i]);
    const std::size_t from = found.mapped();
    if (from == i) continue;
    std::ranges::swap_ranges(table.row(i), table.row(from));
    table.items[from] = table.items[i];
    waiting[table.items[from]] = from;
  }
  return first_rows(std::move(table), items.size());
}

ScoreTable score_items(const TrainedClassifier& trained, const Labelling& labelling,
                       std::span<const ScoreTable> features) {
  constexpr std::ptrdiff_t kBatch = 2000;
  const std::set<std::string> training(labelling.items.begin(), labelling.items.end());
  std::vector<std::string> others = features.front().items;
  std::erase_if(others, [&](const std::string& item) { return training.contains(item); });

  ScoreTable scores({}, labelling.classes);
  const auto append = [&](const std::vector<std::string>& items, const Matrix& rows) {
    scores.items.insert(scores.items.end(), items.begin(), items.end());
    scores.values.insert(scores.values.end(), rows.values.begin(), rows.values.end());
  };
  for (std::ptrdiff_t first = 0; first < std::ssize(others); first += kBatch) {
    const std::vector batch(others.begin() + first,
                            others.begin() + std::min(first + kBatch, std::ssize(others)));
    std::vector<Matrix> blocks;
    for (const ScoreTable& table : features) blocks.push_back(rows_of(table, batch));
    append(batch, trained.classifier.probabilities(blocks));
  }
  append(labelling.items, trained.held_out);
  return scores.select(features.front().items);
}

}  // namespace roomlab::learn
