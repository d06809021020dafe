#include <algorithm>
#include <mutex>
#include <ranges>

#include "corpus/schema.hpp"
#include "roomlab/core/soundness.hpp"
#include "roomlab/core/unboxed.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/merge.hpp"

namespace roomlab::corpus {
namespace {

float real(const SQLite::Statement& row, int column) {
  return static_cast<float>(row.getColumn(column).getDouble());
}

std::vector<Record> select_records(const SQLite::Database& database) {
  std::vector<Record> records;
  constexpr auto kFrames =
      "SELECT name, room, ifnull(scene, -1), ifnull(fold, -1), caption, time FROM frames ORDER BY id";
  for (SQLite::Statement row(database, kFrames); row.executeStep();) {
    records.push_back({.id = row.getColumn(0).getString(),
                       .room = row.getColumn(1).getString(),
                       .scene = row.getColumn(2).getInt(),
                       .fold = row.getColumn(3).getInt(),
                       .caption = row.getColumn(4).getString()});
    if (!row.isColumnNull(5)) records.back().time = row.getColumn(5).getDouble();
  }
  const auto owner = [&](const SQLite::Statement& row) -> Record& {
    const int frame = row.getColumn(0).getInt();
    expect_sound(frame >= 0 && frame < std::ssize(records), "frames' numbers");
    return records[frame];
  };
  for (SQLite::Statement row(database, "SELECT * FROM boxes"); row.executeStep();) {
    const Box box{real(row, 2), real(row, 3), real(row, 4), real(row, 5)};
    owner(row).annotations.push_back({row.getColumn(1).getInt(), box, row.getColumn(6).getInt() != 0});
  }
  for (SQLite::Statement row(database, "SELECT * FROM frame_tags"); row.executeStep();) {
    owner(row).tags.push_back(row.getColumn(1).getString());
  }
  for (SQLite::Statement row(database, "SELECT * FROM poses"); row.executeStep();) {
    Pose pose{.position = {real(row, 1), real(row, 2), real(row, 3)}};
    for (int column = 4; float& value : pose.world_from_camera.val) value = real(row, column++);
    owner(row).pose = pose;
  }
  return records;
}

void check_labels(const Dataset& dataset) {
  constexpr int kMostFolds = 10'000;
  for (const Record& record : dataset.records) {
    const auto objects = record.annotations | std::views::transform(&Annotation::object);
    expect_sound(record.scene >= -1 && record.scene < std::ssize(dataset.scenes) &&
                     record.fold < kMostFolds && all_below(objects, std::ssize(dataset.objects)),
                 "labels");
  }
}

/// Copying a frame's bytes takes a hundredth of the time of decoding them, so one connection, taken
/// in turns, serves all threads.
class PictureTable {
 public:
  explicit PictureTable(std::shared_ptr<SQLite::Database> database) : database_(std::move(database)) {}

  EncodedFrame read(std::size_t i) {
    const std::scoped_lock lock(mutex_);
    row_.tryReset();
    row_.bind(1, static_cast<std::int64_t>(i));
    if (!row_.executeStep()) throw InputError("holds labels but no pictures");
    EncodedFrame frame{.colour = row_.getColumn(12).getString(),
                       .depth = {row_.getColumn(13).getString(), real(row_, 10)},
                       .amplitude = {row_.getColumn(14).getString(), real(row_, 11)},
                       .camera = {real(row_, 2), real(row_, 3), real(row_, 4), real(row_, 5)}};
    if (!row_.isColumnNull(9)) frame.floor = {{real(row_, 6), real(row_, 7), real(row_, 8)}, real(row_, 9)};
    expect_sound(frame.fingerprint() == row_.getColumn(1).getString(), "pictures");
    return frame;
  }

 private:
  std::shared_ptr<SQLite::Database> database_;
  SQLite::Statement row_{*database_, "SELECT * FROM pictures WHERE frame = ?"};
  std::mutex mutex_;
};

StoredCorpus select_corpus(const std::shared_ptr<SQLite::Database>& database) {
  const std::filesystem::path path = database->getFilename();
  const auto pictures = std::make_shared<PictureTable>(database);
  StoredCorpus corpus;
  corpus.read = [=](std::size_t i) { return reading_corpus(path, [&] { return pictures->read(i); }); };
  corpus.dataset = {
      select_texts(*database, "SELECT name FROM scenes ORDER BY id"),
      select_texts(*database, "SELECT name FROM objects ORDER BY id"), select_records(*database),
      [=](std::size_t i) { return reading_corpus(path, [&] { return decode(pictures->read(i)); }); }};
  check_labels(corpus.dataset);
  corpus.fingerprints =
      select_texts(*database, "SELECT fingerprint FROM frames LEFT JOIN pictures ON frame = id ORDER BY id");
  for (SQLite::Statement row(*database, "SELECT * FROM skipped"); row.executeStep();) {
    corpus.skipped.push_back({row.getColumn(0).getString(), row.getColumn(1).getString()});
  }
  expect_sound(corpus.fingerprints.size() == corpus.dataset.size(), "pictures");
  return corpus;
}

}  // namespace

StoredCorpus open_corpus(const std::filesystem::path& path) {
  const auto database = open_database(path);
  return reading_corpus(path, [&] { return select_corpus(database); });
}

bool has_own_split(const Dataset& dataset) {
  const auto side = [](const Record& record) { return std::min(record.fold, 0); };
  return std::ranges::adjacent_find(dataset.records, std::not_equal_to{}, side) != dataset.records.end();
}

Dataset open_for_detectors(const std::filesystem::path& path) { return open_corpus(path).dataset; }

Dataset open_dataset(const std::filesystem::path& path) {
  Dataset dataset = open_for_detectors(path);
  for (Record& record : dataset.records) std::erase_if(record.annotations, is_unboxed);
  return dataset;
}

}  // namespace roomlab::corpus
