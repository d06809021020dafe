#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "roomlab/core/error.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

/// An empty corpus in place of whatever was there, inside an open transaction.
SQLite::Database create_database(const std::filesystem::path& path);

/// Commits, and marks the file as a corpus.
void finish_database(SQLite::Database& database, const std::vector<Skipped>& skipped);

/// Opens a corpus for reading. Throws InputError for any other file.
std::shared_ptr<SQLite::Database> open_database(const std::filesystem::path& path);

/// Runs `body`, which reads the corpus. Any fault that it meets becomes an InputError that names the file.
auto reading_corpus(const std::filesystem::path& path, const auto& body) {
  try {
    return body();
  } catch (const SQLite::Exception& error) {
    throw InputError("{}: cannot be read as a corpus: {}", path.string(), error.what());
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

/// Runs an INSERT whose values are bound, and readies it for the next row.
inline void insert_row(SQLite::Statement& statement) {
  statement.exec();
  statement.reset();
  statement.clearBindings();
}

/// The first column of a query's rows.
std::vector<std::string> select_texts(const SQLite::Database& database, const char* query);

}  // namespace roomlab::corpus
