#include <SQLiteCpp/VariadicBind.h>

#include "corpus/batches.hpp"
#include "corpus/schema.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::corpus {
namespace {

void insert_names(SQLite::Database& database, const char* query, const std::vector<std::string>& names) {
  SQLite::Statement row(database, query);
  for (int id = 0; const std::string& name : names) {
    SQLite::bind(row, id++, name);
    insert_row(row);
  }
}

void bind_file(SQLite::Statement& row, int place, const std::string& bytes) {
  if (!bytes.empty()) row.bindNoCopy(place, bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

struct CorpusWriter::Tables {
  SQLite::Database database;
  SQLite::Statement frame{database,
                          "INSERT INTO frames VALUES (?, ?, ?, nullif(?, -1), nullif(?, -1), ?, ?)"};
  SQLite::Statement box{database, "INSERT INTO boxes VALUES (?, ?, ?, ?, ?, ?, ?)"};
  SQLite::Statement tag{database, "INSERT INTO frame_tags VALUES (?, ?)"};
  SQLite::Statement pose{database, "INSERT INTO poses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"};
  SQLite::Statement picture{database,
                            "INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"};
  int last = -1;
};

CorpusWriter::CorpusWriter(const std::filesystem::path& path, const std::vector<std::string>& scenes,
                           const std::vector<std::string>& objects)
    : tables_(new Tables{create_database(path)}) {
  insert_names(tables_->database, "INSERT INTO scenes VALUES (?, ?)", scenes);
  insert_names(tables_->database, "INSERT INTO objects VALUES (?, ?)", objects);
}

CorpusWriter::~CorpusWriter() = default;

void CorpusWriter::add(const Record& record) {
  Tables& tables = *tables_;
  const int id = ++tables.last;
  SQLite::bind(tables.frame, id, record.id, record.room, record.scene, record.fold, record.caption);
  if (record.time) tables.frame.bind(7, *record.time);
  insert_row(tables.frame);
  for (const auto& [object, box, ignored] : record.annotations) {
    SQLite::bind(tables.box, id, object, box.x, box.y, box.width, box.height, ignored);
    insert_row(tables.box);
  }
  for (const std::string& tag : record.tags) {
    SQLite::bind(tables.tag, id, tag);
    insert_row(tables.tag);
  }
  if (record.pose) {
    const auto& [rotation, position] = *record.pose;
    SQLite::bind(tables.pose, id, position[0], position[1], position[2]);
    for (int place = 5; const float value : rotation.val) tables.pose.bind(place++, value);
    insert_row(tables.pose);
  }
}

void CorpusWriter::add(const Record& record, const EncodedFrame& frame) {
  add(record);
  SQLite::Statement& row = tables_->picture;
  const Camera& camera = frame.camera;
  SQLite::bind(row, tables_->last, frame.fingerprint(), camera.fx, camera.fy, camera.cx, camera.cy);
  if (frame.floor) {
    for (int axis = 0; axis < 3; ++axis) row.bind(7 + axis, frame.floor->up[axis]);
    row.bind(10, frame.floor->camera_height);
  }
  row.bind(11, frame.depth.scale);
  row.bind(12, frame.amplitude.scale);
  bind_file(row, 13, frame.colour);
  bind_file(row, 14, frame.depth.png);
  bind_file(row, 15, frame.amplitude.png);
  insert_row(row);
}

void CorpusWriter::finish(const std::vector<Skipped>& skipped) {
  finish_database(tables_->database, skipped);
}

void write_dataset(const std::filesystem::path& path, const Dataset& dataset, int jpeg_quality,
                   const Progress& progress) {
  CorpusWriter writer(path, dataset.scenes, dataset.objects);
  if (dataset.load) {
    make_then_use(
        dataset.size(), [&](std::size_t i) { return encode(dataset.load(i), jpeg_quality); },
        [&](std::size_t i, const EncodedFrame& frame) { writer.add(dataset.records[i], frame); }, progress);
  } else {
    for (const Record& record : dataset.records) writer.add(record);
  }
  writer.finish();
}

}  // namespace roomlab::corpus
