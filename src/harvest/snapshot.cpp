#include "harvest/snapshot.hpp"

#include <SQLiteCpp/VariadicBind.h>

#include <nlohmann/json.hpp>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/hash.hpp"

namespace roomlab::harvest {
namespace {

constexpr int kSnapshotId = 0x524c4148;  // "RLAH"
constexpr int kSnapshotVersion = 1;

constexpr auto kSnapshotSchema = R"(
CREATE TABLE harvest (service TEXT NOT NULL, started TEXT NOT NULL, finished TEXT);
CREATE TABLE searches (word TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, cursor TEXT, found INTEGER NOT NULL);
CREATE TABLE photos (
  number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, owner TEXT, author TEXT, licence TEXT, address TEXT,
  picture TEXT, tags TEXT NOT NULL);
CREATE TABLE finds (photo TEXT, word TEXT, PRIMARY KEY (photo, word)) WITHOUT ROWID;
CREATE TABLE pictures (photo TEXT PRIMARY KEY, fingerprint TEXT, failure TEXT, may_pass INTEGER, bytes BLOB);
)";

/// Runs a statement that is kept for further rows, and says whether it changed one.
bool change(SQLite::Statement& statement, const auto&... values) {
  statement.reset();
  SQLite::bind(statement, values...);
  return statement.exec() > 0;
}

void check_version(SQLite::Database& database) {
  if (database.execAndGet("PRAGMA application_id").getInt() != kSnapshotId) {
    throw InputError("{}: is not a harvest", database.getFilename());
  }
  if (const int version = database.execAndGet("PRAGMA user_version").getInt(); version != kSnapshotVersion) {
    throw InputError("{}: is a harvest of version {}, and this roomlab reads version {}",
                     database.getFilename(), version, kSnapshotVersion);
  }
}

}  // namespace

// One process holds a harvest's folder, so SQLite needs no locks, which network disks may lack.
Snapshot::Snapshot(const std::filesystem::path& path, int flags)
    : database_(path.string(), flags, 0, "unix-none") {}

Snapshot Snapshot::resume(const std::filesystem::path& path, const std::string& service,
                          const std::vector<std::string>& scenes, const std::vector<std::string>& objects) {
  Snapshot snapshot(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  SQLite::Database& database = snapshot.database_;
  SQLite::Transaction transaction(database);
  if (!database.tableExists("harvest")) {
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kSnapshotId,
                              kSnapshotVersion, kSnapshotSchema));
    SQLite::Statement about(database, "INSERT INTO harvest VALUES (?, datetime('now'), NULL)");
    change(about, service);
    SQLite::Statement search(database, "INSERT INTO searches VALUES (?, ?, '', 0)");
    for (const std::string& word : scenes) change(search, word, "scene");
    for (const std::string& word : objects) change(search, word, "object");
  }
  check_version(database);
  database.exec("DELETE FROM pictures WHERE may_pass");
  transaction.commit();
  return snapshot;
}

Snapshot Snapshot::open(const std::filesystem::path& path) {
  try {
    Snapshot snapshot(path, SQLite::OPEN_READONLY);
    check_version(snapshot.database_);
    if (snapshot.date().empty()) throw InputError("{}: the harvest is not finished", path.string());
    return snapshot;
  } catch (const SQLite::Exception& error) {
    throw InputError("{}: cannot be read as a harvest: {}", path.string(), error.what());
  }
}

SearchState Snapshot::search(const std::string& word) const {
  SQLite::Statement row(database_, "SELECT cursor, found FROM searches WHERE word = ?");
  row.bind(1, word);
  row.executeStep();
  return {row.isColumnNull(0) ? std::nullopt : std::optional(row.getColumn(0).getString()),
          row.getColumn(1).getInt()};
}

void Snapshot::add_page(const std::string& word, const Page& page, int limit) {
  int found = search(word).found;
  SQLite::Transaction transaction(database_);
  SQLite::Statement find(database_, "INSERT OR IGNORE INTO finds VALUES (?, ?)");
  SQLite::Statement add(database_, "INSERT OR IGNORE INTO photos VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)");
  for (const Photo& photo : page.photos) {
    if (found == limit || photo.id.empty() || !change(find, photo.id, word)) continue;
    change(add, photo.id, photo.owner, photo.author, photo.licence, photo.address, photo.picture,
           nlohmann::json(photo.tags).dump());
    ++found;
  }
  SQLite::Statement advance(database_,
                            "UPDATE searches SET cursor = nullif(?, ''), found = ? WHERE word = ?");
  change(advance, found < limit ? page.next.value_or("") : "", found, word);
  transaction.commit();
}

void Snapshot::add_pictures(const std::vector<PictureResult>& results) {
  SQLite::Transaction transaction(database_);
  SQLite::Statement add(database_, "INSERT INTO pictures VALUES (?, nullif(?, ''), nullif(?, ''), ?, ?)");
  for (const auto& [photo, bytes, failure, may_pass] : results) {
    add.reset();
    add.bindNoCopy(5, bytes.data(), static_cast<int>(bytes.size()));
    change(add, photo, bytes.empty() ? "" : hash_bytes(bytes), failure, may_pass);
  }
  transaction.commit();
}

void Snapshot::finish() { database_.exec("UPDATE harvest SET finished = ifnull(finished, datetime('now'))"); }

std::string Snapshot::service() const { return about("service"); }

std::string Snapshot::date() const { return about("date(finished)"); }

std::string Snapshot::about(const char* column) const {
  SQLite::Statement row(database_, fmt::format("SELECT {} FROM harvest", column));
  row.executeStep();
  return row.getColumn(0).getString();
}

std::vector<std::string> Snapshot::words(const char* kind) const {
  SQLite::Statement row(database_, "SELECT word FROM searches WHERE kind = ? ORDER BY rowid");
  row.bind(1, kind);
  std::vector<std::string> words;
  while (row.executeStep()) words.push_back(row.getColumn(0).getString());
  return words;
}

void Snapshot::each_photo(const std::function<void(StoredPhoto&)>& visit) const {
  constexpr auto kPhotos = R"(
    SELECT id, owner, author, licence, address, picture, tags, fingerprint, failure,
           EXISTS (SELECT 1 FROM finds JOIN searches USING (word) WHERE finds.photo = id AND kind = 'scene')
    FROM photos LEFT JOIN pictures ON pictures.photo = id ORDER BY number)";
  std::set<std::string> fingerprints;
  for (SQLite::Statement row(database_, kPhotos); row.executeStep();) {
    const auto text = [&](int column) { return row.getColumn(column).getString(); };
    const bool has_picture = !row.isColumnNull(7);
    StoredPhoto photo{{text(0), text(1), text(2), text(3), text(4), text(5), nlohmann::json::parse(text(6))},
                      row.getColumn(9).getInt() != 0,
                      has_picture,
                      !row.isColumnNull(8),
                      has_picture && !fingerprints.insert(text(7)).second};
    visit(photo);
  }
}

std::string Snapshot::picture(const std::string& photo) const {
  SQLite::Statement row(database_, "SELECT bytes FROM pictures WHERE photo = ?");
  row.bind(1, photo);
  row.executeStep();
  return row.getColumn(0).getString();
}

}  // namespace roomlab::harvest
