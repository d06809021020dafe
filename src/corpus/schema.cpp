#include "corpus/schema.hpp"

#include "roomlab/core/error.hpp"

namespace roomlab::corpus {
namespace {

constexpr int kApplicationId = 0x524c4142;  // "RLAB"
constexpr int kSchemaVersion = 1;

// A corpus is written once, by one process, and never changed. It needs no journal and no locks,
// which are unsafe on the network disks that clusters share.
constexpr auto kWithoutLocks = "unix-none";

constexpr auto kSchema = R"(
CREATE TABLE scenes (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE objects (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE frames (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, room TEXT NOT NULL,
  scene INTEGER REFERENCES scenes, fold INTEGER, caption TEXT NOT NULL, time REAL);
CREATE TABLE boxes (
  frame INTEGER NOT NULL REFERENCES frames, object INTEGER NOT NULL REFERENCES objects,
  x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL, ignored INTEGER NOT NULL);
CREATE TABLE frame_tags (frame INTEGER NOT NULL REFERENCES frames, tag TEXT NOT NULL);
CREATE TABLE poses (
  frame INTEGER PRIMARY KEY REFERENCES frames, x REAL, y REAL, z REAL,
  r11 REAL, r12 REAL, r13 REAL, r21 REAL, r22 REAL, r23 REAL, r31 REAL, r32 REAL, r33 REAL);
CREATE TABLE pictures (
  frame INTEGER PRIMARY KEY REFERENCES frames, fingerprint TEXT NOT NULL,
  fx REAL, fy REAL, cx REAL, cy REAL, up_x REAL, up_y REAL, up_z REAL, camera_height REAL,
  depth_scale REAL, amplitude_scale REAL, colour BLOB, depth BLOB, amplitude BLOB);
CREATE TABLE tags (id INTEGER PRIMARY KEY, name TEXT NOT NULL, records INTEGER NOT NULL);
CREATE TABLE records (
  id INTEGER PRIMARY KEY, tags TEXT NOT NULL, name TEXT, owner TEXT, licence TEXT, address TEXT);
CREATE TABLE skipped (file TEXT NOT NULL, reason TEXT NOT NULL);
CREATE VIEW record_tags AS
  SELECT records.id AS record, tags.name AS tag
  FROM records, json_each(records.tags) AS item JOIN tags ON tags.id = item.value;
)";

}  // namespace

SQLite::Database create_database(const std::filesystem::path& path) {
  std::filesystem::remove(path);
  SQLite::Database database(
      path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, 0, kWithoutLocks);
  database.exec("PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
  database.exec(kSchema);
  return database;
}

void finish_database(SQLite::Database& database, const std::vector<Skipped>& skipped) {
  SQLite::Statement row(database, "INSERT INTO skipped VALUES (?, ?)");
  for (const auto& [file, reason] : skipped) {
    row.bind(1, file);
    row.bind(2, reason);
    insert_row(row);
  }
  database.exec(fmt::format("COMMIT; PRAGMA user_version = {}; PRAGMA application_id = {}", kSchemaVersion,
                            kApplicationId));
}

std::shared_ptr<SQLite::Database> open_database(const std::filesystem::path& path) {
  return reading_corpus(path, [&] {
    auto database =
        std::make_shared<SQLite::Database>(path.string(), SQLite::OPEN_READONLY, 0, kWithoutLocks);
    if (database->execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
      throw InputError("is not a roomlab corpus; the stage 'import' makes one");
    }
    if (const int version = database->execAndGet("PRAGMA user_version").getInt(); version != kSchemaVersion) {
      throw InputError("has schema version {}, and this roomlab reads version {}; import it again", version,
                       kSchemaVersion);
    }
    // SQLite notices a missing page at once, but would read the rest of a cut one as zeros.
    if (std::filesystem::file_size(path) % database->execAndGet("PRAGMA page_size").getInt() != 0)
      throw InputError("is cut short");
    database->exec("PRAGMA cell_size_check = ON");
    return database;
  });
}

std::vector<std::string> select_texts(const SQLite::Database& database, const char* query) {
  std::vector<std::string> texts;
  for (SQLite::Statement row(database, query); row.executeStep();) {
    texts.push_back(row.getColumn(0).getString());
  }
  return texts;
}

}  // namespace roomlab::corpus
