#include "roomlab/engine/ledger.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace roomlab::engine {
namespace {

constexpr int kLedgerVersion = 1;
constexpr auto kLedgerName = "ledger.sqlite";
constexpr auto kLedgerSchema = R"(
  CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY, experiment TEXT, started TEXT, seconds REAL,
    outcome TEXT, host TEXT, version TEXT, command TEXT, seeds TEXT, data_hash TEXT);
  CREATE TABLE IF NOT EXISTS configurations (key TEXT PRIMARY KEY, ingredients TEXT);
  CREATE TABLE IF NOT EXISTS stages (run INTEGER REFERENCES runs, position INTEGER, label TEXT, status TEXT,
    key TEXT REFERENCES configurations, output_hash TEXT, seconds REAL, error TEXT, PRIMARY KEY (run, position));
  CREATE TABLE IF NOT EXISTS metrics (run INTEGER REFERENCES runs, name TEXT, mean REAL, deviation REAL,
    seeds INTEGER, kind INTEGER, PRIMARY KEY (run, name));
  PRAGMA user_version = 1;)";

/// Gives SQLite's errors the name of the file.
template <class Body>
auto naming_file(const std::filesystem::path& file, const Body& body) {
  try {
    return body();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CORRUPT && error.getErrorCode() != SQLITE_NOTADB)
      throw Error("{}: {}", file.string(), error.what());
    throw Error("{}: is damaged ({}). Restore it, or move it aside: only the list of past runs is in it",
                file.string(), error.what());
  }
}

template <class... Values>
void execute(SQLite::Statement& statement, const Values&... values) {
  SQLite::bind(statement, values...);
  statement.exec();
  statement.reset();
}

RunRecord run_in(const SQLite::Statement& row) {
  const auto text = [&](int column) { return row.getColumn(column).getString(); };
  return {row.getColumn(0).getInt64(),
          text(1),
          text(2),
          row.getColumn(3).getDouble(),
          text(4),
          text(5),
          text(6),
          text(7),
          text(8),
          text(9)};
}

}  // namespace

Ledger::Ledger(const std::filesystem::path& cache) : file_(cache / kLedgerName) {
  constexpr int kPatienceMilliseconds = 60'000;
  std::filesystem::create_directories(cache);
  naming_file(file_, [&] {
    database_ = std::make_unique<SQLite::Database>(
        file_.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kPatienceMilliseconds);
    const int version = database_->execAndGet("PRAGMA user_version").getInt();
    if (version > kLedgerVersion) throw Error("{}: was written by a newer roomlab", file_.string());
    if (version == 0) database_->exec(fmt::format("BEGIN IMMEDIATE; {} COMMIT;", kLedgerSchema));
  });
}

Ledger::~Ledger() = default;

bool Ledger::exists(const std::filesystem::path& cache) {
  return std::filesystem::exists(cache / kLedgerName);
}

Ledger Ledger::existing(const std::filesystem::path& cache) {
  if (!exists(cache))
    throw InputError("{}: no run has used this cache; --cache names another", cache.string());
  return Ledger(cache);
}

void Ledger::write(RunRecord& record) {
  naming_file(file_, [&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    SQLite::Statement run(*database_, "REPLACE INTO runs VALUES (NULLIF(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    execute(run, record.id, record.experiment, record.started, record.seconds, record.outcome, record.host,
            record.version, record.command, record.seeds, record.data_hash);
    record.id = database_->getLastInsertRowid();

    SQLite::Statement configuration(*database_, "INSERT OR IGNORE INTO configurations VALUES (?, ?)");
    SQLite::Statement stage(*database_, "REPLACE INTO stages VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    int position = 0;
    for (const StageRecord& s : record.stages) {
      execute(configuration, s.key,
              nlohmann::json(s.ingredients).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
      execute(stage, record.id, position++, s.label, s.status, s.key, s.output_hash, s.seconds, s.error);
    }
    SQLite::Statement metric(*database_, "REPLACE INTO metrics VALUES (?, ?, ?, ?, ?, ?)");
    for (const auto& [name, m] : record.measures) {
      execute(metric, record.id, name, m.mean, m.deviation, m.seeds, static_cast<int>(m.kind));
    }
    transaction.commit();
  });
}

std::vector<RunRecord> Ledger::list(const std::string& experiment) const {
  return naming_file(file_, [&] {
    SQLite::Statement rows(*database_, "SELECT * FROM runs WHERE ?1 IN ('', experiment) ORDER BY id");
    rows.bind(1, experiment);
    std::vector<RunRecord> runs;
    while (rows.executeStep()) runs.push_back(run_in(rows));
    return runs;
  });
}

RunRecord Ledger::read(std::int64_t id) const {
  return naming_file(file_, [&] {
    SQLite::Statement run(*database_, "SELECT * FROM runs WHERE id = ?");
    SQLite::Statement stages(*database_,
                             "SELECT label, status, key, ingredients, output_hash, seconds, error "
                             "FROM stages JOIN configurations USING (key) WHERE run = ? ORDER BY position");
    SQLite::Statement metrics(*database_,
                              "SELECT name, mean, deviation, seeds, kind FROM metrics WHERE run = ?");
    for (SQLite::Statement* statement : {&run, &stages, &metrics}) statement->bind(1, id);
    if (!run.executeStep()) throw InputError("{}: there is no run {}", file_.string(), id);

    RunRecord record = run_in(run);
    while (stages.executeStep()) {
      const auto text = [&](int column) { return stages.getColumn(column).getString(); };
      record.stages.push_back({text(0), text(1), text(2), nlohmann::json::parse(text(3)).get<Ingredients>(),
                               text(4), stages.getColumn(5).getDouble(), text(6)});
    }
    while (metrics.executeStep()) {
      const auto number = [&](int column) {
        return metrics.isColumnNull(column) ? std::nan("") : metrics.getColumn(column).getDouble();
      };
      record.measures[metrics.getColumn(0).getString()] = {
          number(1), number(2), metrics.getColumn(3).getInt(),
          static_cast<MetricKind>(metrics.getColumn(4).getInt())};
    }
    return record;
  });
}

std::map<std::string, StageRecord> Ledger::last_stages(const std::string& experiment) const {
  std::vector<RunRecord> runs = list(experiment);
  std::erase_if(runs, [](const RunRecord& run) { return run.outcome == "unfinished"; });
  std::map<std::string, StageRecord> stages;
  if (runs.empty()) return stages;
  for (const StageRecord& stage : read(runs.back().id).stages) stages[stage.label] = stage;
  return stages;
}

}  // namespace roomlab::engine
