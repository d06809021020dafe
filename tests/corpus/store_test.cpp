#include <rapidcheck.h>

#include <set>
#include <span>
#include <tuple>

#include "fixture.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/csv.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::corpus {
namespace {

Frame noise_frame(std::size_t i) {
  Frame frame{cv::Mat3b(12, 16),
              cv::Mat1f(12, 16),
              cv::Mat1f(12, 16),
              {20, 21, 8, 6},
              Floor{{0, -0.8F, -0.6F}, 1.4F}};
  cv::RNG random(i + 1);
  random.fill(frame.colour, cv::RNG::UNIFORM, 0, 256);
  random.fill(frame.depth, cv::RNG::UNIFORM, 0, i % 2 == 0 ? 10 : 60);
  random.fill(frame.amplitude, cv::RNG::UNIFORM, 0, 1);
  return frame;
}

std::vector<std::set<std::string>> tags_by_record(const std::filesystem::path& path) {
  const TagCorpus corpus = open_tags(path);
  std::vector<std::set<std::string>> records;
  corpus.scan([&](std::span<const int> tags) {
    records.emplace_back();
    for (const int tag : tags) records.back().insert(label_key(corpus.tags[tag]));
  });
  return records;
}

}  // namespace

TEST_CASE("a dataset comes back from its corpus, whose bytes do not depend on threads") {
  const testing::Scratch scratch;
  Dataset dataset{{"'; drop table", "hall"}, {"a_b%"}, {}, noise_frame};
  for (int i = 0; i < 150; ++i) dataset.records.push_back({.id = std::to_string(i), .room = "r"});
  const Pose pose{{0, 1, 0, 0, 0, 1, 1, 0, 0}, {1, 2, 3}};
  dataset.records[7] = {"x",      "<script>",        1,   2, {{0, {1.5F, 2, 3, 4}, true}}, {"=1+1"},
                        "a lamp", 1305031102.175304, pose};
  with_threads(1, [&] { write_dataset(scratch / "one", dataset); });
  with_threads(4, [&] { write_dataset(scratch / "four", dataset); });
  CHECK(read_file(scratch / "one") == read_file(scratch / "four"));

  const Dataset stored = open_dataset(scratch / "one");
  const Record& record = stored.records[7];
  CHECK(stored.scenes == dataset.scenes);
  CHECK(stored.objects == dataset.objects);
  CHECK(std::tie(record.room, record.scene, record.fold, record.caption) ==
        std::tuple("<script>", 1, 2, "a lamp"));
  CHECK(record.annotations.at(0).box == Box{1.5F, 2, 3, 4});
  CHECK(record.annotations[0].ignored);
  CHECK(record.tags == Names{"=1+1"});
  CHECK(record.time == 1305031102.175304);
  CHECK(record.pose->world_from_camera == pose.world_from_camera);
  CHECK_FALSE(stored.records[8].pose);
  CHECK(stored.records[8].scene == -1);

  const std::vector<Frame> frames = parallel_map(stored.size(), stored.load);
  for (const std::size_t i : {0, 149}) {
    const Frame original = noise_frame(i);
    CHECK(cv::norm(frames[i].colour, original.colour) == 0);
    CHECK(cv::norm(frames[i].depth, original.depth, cv::NORM_INF) < 0.0005);
    CHECK(cv::norm(frames[i].amplitude, original.amplitude, cv::NORM_INF) < 1e-5);
    CHECK(frames[i].camera == original.camera);
    CHECK(frames[i].floor->up == original.floor->up);
  }
}

TEST_CASE("only a finished corpus of this version opens") {
  const testing::Scratch scratch;
  CHECK_HAS(refusal([&] { open_dataset(scratch.write("text", std::string(999, 'x'))); }),
            "cannot be read as a corpus");
  CorpusWriter(scratch / "unfinished", {}, {}).add({.id = "a"});
  CHECK_THROWS_AS(open_dataset(scratch / "unfinished"), InputError);
  write_dataset(scratch / "new", {});
  std::string bytes = read_file(scratch / "new");
  bytes[63] = 9;  // The last byte of SQLite's user version.
  CHECK_HAS(refusal([&] { open_dataset(scratch.write("new", bytes)); }), "schema version 9");
}

TEST_CASE("any tags come back as they were written") {
  const testing::Scratch scratch;
  const auto word =
      rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab,]'"))));
  CHECK(rc::check([&] {
    const auto records =
        *rc::gen::nonEmpty(rc::gen::resize(8, rc::gen::container<std::vector<std::set<std::string>>>(
                                                  rc::gen::container<std::set<std::string>>(word))));
    TagWriter writer(scratch / "tags");
    for (const auto& tags : records) writer.add({.tags = {tags.begin(), tags.end()}});
    writer.finish();
    RC_ASSERT(tags_by_record(scratch / "tags") == records);
  }));
}

TEST_CASE("tag records come back in order, however they divide into batches") {
  const testing::Scratch scratch;
  for (const int count : {63, 64, 150}) {
    std::vector<std::set<std::string>> records;
    TagWriter writer(scratch / "tags");
    for (int i = 0; i < count; ++i) {
      const std::string tag = std::to_string(i);
      writer.add({.tags = {tag}});
      records.push_back({tag});
    }
    writer.finish();
    CHECK(tags_by_record(scratch / "tags") == records);
  }
}

TEST_CASE("tag files of every kind give the same records") {
  UserFolder folder;
  folder.manifest.aliases = {{"fridge", {"refrigerator"}}};
  folder.manifest.per_owner = 1;
  folder.write(
      "a.jsonl",
      "\xEF\xBB\xBF{\"id\":1,\"tags\":[\"Living Room\",\"living_room\",\"sofa\"],\"owner\":\"x\"}\r\n\n"
      R"({"id":"2","tags":"refrigerator, livingroom"})"
      "\n"
      R"({"id":"1","tags":["again"]})"
      "\n"
      R"({"id":"3","tags":["capped"],"owner":"x"})");
  folder.write("a.csv",
               "Photos\n\nID;Tags;Owner\n1;Living Room|sofa;x\n2;\"refrigerator;livingroom\"\n3;capped;x\n");
  folder.write("long.csv", "id,tag\n1,sofa\n2,refrigerator\n1,living room\n2,living room\n");
  for (const char* name : {"a.jsonl", "a.csv", "long.csv"}) {
    folder.manifest.root = folder.scratch / "root" / name;
    CHECK(folder.import("tags").skipped.size() == (name == std::string("a.jsonl") ? 1 : 0));
    CHECK(
        tags_by_record(folder.scratch / "corpus") ==
        std::vector<std::set<std::string>>{{"livingroom", "sofa"}, {"livingroom", "refrigerator", "fridge"}});
  }
  folder.manifest.root = folder.scratch.write("bad.jsonl", "{\"tags\":[]}\n{\"tags\":[\n");
  CHECK_HAS(folder.refusal_of("tags"), "bad.jsonl:2: is not a JSON object");
}

TEST_CASE("only training frames stand as tag records") {
  const testing::Scratch scratch;
  write_dataset(scratch / "frames",
                {{"hall", "office"}, {"door"}, {{"a", "a", 0, 0, {{0}, {0}}}, {"b", "b", 1, -1}}});
  CHECK(tags_by_record(scratch / "frames") == std::vector<std::set<std::string>>{{"hall", "door"}});
}

TEST_CASE("CSV files read the same however they were saved") {
  const testing::Scratch scratch;
  const auto read = [&](std::string_view text) {
    std::string rows;
    read_csv(scratch.write("t.csv", text), {"name", "size"},
             [&](const CsvRow& row) { rows += fmt::format("{}={} ", row.text("name"), row.number("size")); });
    return rows;
  };
  for (const char* text :
       {"name,size\n\"a,\"\"b\",1.5\nc,2", "\xEF\xBB\xBFSize , Name,\r\n1.5, \"a,\"\"b\",\r\n,,\r\n2,c\r\n",
        "sep=;\nname;size\r\"a,\"\"b\";1,5\rc;2\r",
        "My table\n\nname\tsize\n\"a,\"\"b\"\t1.5\nname\tsize\nc\t+2e0\n"}) {
    CHECK(read(text) == "a,\"b=1.5 c=2 ");
  }
  CHECK_HAS(refusal([&] { read("name,size\n\"a\nb\",1\nc,big\n"); }), "t.csv:4: 'big' in the column 'size'");
  CHECK_HAS(refusal([&] { read("name,size\na,1,5\n"); }), "t.csv:2: has 3 cells");
  CHECK_HAS(refusal([&] { read("name,size\n\"a,1\nb,2\n"); }), "t.csv:2: a quote is opened");
  CHECK_HAS(refusal([&] { read("name,size\ncaf\xE9,1\n"); }), "t.csv:2: is not UTF-8");
  CHECK_HAS(refusal([&] { read("a,1\n"); }), "needs a header with the columns: name, size");
}

}  // namespace roomlab::corpus
