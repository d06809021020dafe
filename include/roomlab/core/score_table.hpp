#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace roomlab {

/// Numbers by item and named column: feature vectors, or class probabilities.
///
/// Every learner's scores follow one convention. A training item's row comes from a model that did
/// not see its fold, so that calibration and fusion can learn from it.
struct ScoreTable {
  static constexpr auto kFileKind = "scores";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> items;
  std::vector<std::string> columns;
  std::vector<float> values;  ///< Row by row.

  ScoreTable() = default;
  /// A table of zeros.
  ScoreTable(std::vector<std::string> item_ids, std::vector<std::string> column_names);

  std::span<float> row(std::size_t i) { return {values.data() + i * columns.size(), columns.size()}; }
  std::span<const float> row(std::size_t i) const {
    return {values.data() + i * columns.size(), columns.size()};
  }

  /// The column with the largest value in row i; the first of equals.
  int best(std::size_t i) const;

  /// The rows of the given items, in that order. Throws InputError if one is missing.
  ScoreTable select(const std::vector<std::string>& wanted) const;

  void serialize(auto& archive) { archive(items, columns, values); }
};

}  // namespace roomlab
