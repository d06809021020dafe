#pragma once

#include <fmt/ranges.h>

#include <array>
#include <span>

#include "corpus/schema.hpp"

namespace roomlab::corpus {

/// Inserts rows of text many to a statement, as starting one costs more than storing a short row. An empty
/// text is stored as NULL.
template <std::size_t kColumns>
class RowBatch {
 public:
  /// `into` is a table, with its columns in brackets.
  RowBatch(SQLite::Database& database, std::string_view into)
      : one_(database, query(into, 1)), many_(database, query(into, kRows)) {}

  void add(const std::array<std::string_view, kColumns>& row) {
    for (const std::string_view text : row) texts_[used_++] = text;
    if (used_ < texts_.size()) return;
    insert(many_, texts_);
    used_ = 0;
  }

  void finish() {
    for (std::size_t i = 0; i < used_; i += kColumns) insert(one_, std::span(texts_).subspan(i, kColumns));
    used_ = 0;
  }

 private:
  static constexpr std::size_t kRows = 64;

  static std::string query(std::string_view into, std::size_t rows) {
    const std::string row = fmt::format("({})", fmt::join(std::vector(kColumns, '?'), ", "));
    return fmt::format("INSERT INTO {} VALUES {}", into, fmt::join(std::vector(rows, row), ", "));
  }

  static void insert(SQLite::Statement& statement, std::span<const std::string> texts) {
    for (int i = 0; i < std::ssize(texts); ++i) {
      if (!texts[i].empty()) statement.bindNoCopy(i + 1, texts[i]);
    }
    insert_row(statement);
  }

  SQLite::Statement one_;
  SQLite::Statement many_;
  std::array<std::string, kRows * kColumns> texts_;
  std::size_t used_ = 0;
};

}  // namespace roomlab::corpus
