#include <archive.h>
#include <archive_entry.h>

#include <atomic>
#include <tuple>

#include "cli/lab.hpp"
#include "loopback/server.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/corpus/csv.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/import.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::testing {
namespace {

// FIPS 180-2's test of a million "a"s.
const std::string kMillion(1000000, 'a');
constexpr auto kMillionSha256 = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0";

struct Packed {
  std::string name;
  std::string bytes{};
  std::string link{};
};

std::string archive_of(const std::vector<Packed>& items,
                       int (*format)(archive*) = archive_write_set_format_zip) {
  std::string bytes(1 << 20, 0);
  std::size_t size = 0;
  archive* writer = archive_write_new();
  format(writer);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const Packed& item : items) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, item.name.c_str());
    archive_entry_set_mode(entry, (item.link.empty() ? AE_IFREG : AE_IFLNK) | 0644);
    if (!item.link.empty()) archive_entry_set_symlink(entry, item.link.c_str());
    archive_entry_set_size(entry, std::ssize(item.bytes));
    archive_write_header(writer, entry);
    archive_write_data(writer, item.bytes.data(), item.bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

struct FetchLab : Lab {
  void write_manifest(const std::string& unpack, const std::vector<std::string>& urls,
                      const std::string& sha256 = "") const {
    folder.write(
        "m.toml",
        fmt::format(
            "format = 'folders'\nroot = 'got'\nunpack = '{}'\n[download.a]\nurls = {}\nsha256 = '{}'\n",
            unpack, urls, sha256));
  }
  Exit fetch(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"fetch", "m.toml", "--data", "data", "--retries", "0"});
    return run_roomlab(more, folder.path());
  }
};

}  // namespace

TEST_CASE_FIXTURE(FetchLab, "fetch tries mirrors, checks the hash, and resumes in a later run") {
  std::atomic<int> asked = 0;
  std::string resumed_from;
  const Loopback server([&](const Request& request) -> Response {
    if (request.path == "/dead") return {"Not found", 404};
    if (request.path == "/wrong") return {"something else"};
    resumed_from = request.range;
    if (++asked == 3) return {"Busy", 503};
    return {.body = kMillion, .cut_after = 300000};
  });
  write_manifest("copy",
                 {server.url("/dead"), "file://" + folder.write("own", kMillion).string(),
                  server.url("/wrong"), server.url("/good")},
                 kMillionSha256);
  const Exit failed = fetch();
  CHECK(failed.code == 1);
  for (const char* cause : {"HTTP 404", "only http and https", "its SHA-256 is", "HTTP 503"})
    CHECK(mentions(failed.err, cause));
  CHECK_FALSE(has("data/got"));

  CHECK(fetch().code == 0);
  CHECK(asked == 5);
  CHECK(resumed_from == "bytes=900000-");
  CHECK((read("data/got") == kMillion));
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "data"), {}) == 1);
  CHECK(fetch().code == 0);
  CHECK(asked == 5);
}

TEST_CASE_FIXTURE(FetchLab, "a server that cannot resume is asked for the whole file again") {
  std::atomic<int> asked = 0;
  const std::string zip = archive_of({{"wrapper/hall/1.jpg", "one"}, {"wrapper/office/2.jpg", "two"}});
  const Loopback server([&](const Request&) {
    return Response{.body = zip, .cut_after = asked++ == 0 ? 50 : std::string::npos, .resumes = false};
  });
  write_manifest("archive", {server.url("/a.zip")});
  CHECK(mentions(roomlab({"inspect", "m.toml", "--data", "data"}).err, "roomlab fetch"));
  CHECK(fetch().code == 0);
  CHECK(read("data/got/office/2.jpg") == "two");
}

TEST_CASE_FIXTURE(FetchLab, "the user's own file is checked and used, and nothing is downloaded") {
  std::atomic<int> asked = 0;
  const Loopback server([&](const Request&) { return Response{.status = 500 + asked++}; });
  write_manifest("copy", {server.url("/a")}, kMillionSha256);
  CHECK(fetch({"--from", folder.write("other", "b")}).code == 2);
  CHECK(fetch({"--from", folder.write("mine", kMillion)}).code == 0);
  CHECK((has("data/got") && has("mine") && asked == 0));
}

TEST_CASE("an archive cannot write outside its folder") {
  const Scratch scratch;
  const auto unpack = [&](const std::string& bytes) {
    harvest::unpack_archive(scratch.write("a", bytes), scratch / "in");
  };
  for (const std::string& name :
       {std::string("../out"), std::string("a/../../out"), (scratch / "out").string()}) {
    CHECK_THROWS_WITH(unpack(archive_of({{name, "x"}})), doctest::Contains("outside the folder"));
  }
  unpack(archive_of({{"link", "", scratch.path()}, {"link/out", "x"}}, archive_write_set_format_pax));
  CHECK(read_file(scratch / "in/link/out") == "x");
  CHECK_FALSE(std::filesystem::exists(scratch / "out"));
  CHECK_THROWS_AS(unpack("<html>This page has moved</html>"), InputError);
}

TEST_CASE("an archive that swells, or whose names clash, is refused") {
  const Scratch scratch;
  const auto unpack = [&](const std::vector<Packed>& items) {
    harvest::unpack_archive(scratch.write("a", archive_of(items)), scratch / "in");
  };
  CHECK_THROWS_WITH_AS(unpack({{"__MACOSX/skipped", std::string(80 << 20, 0)}}),
                       doctest::Contains("a: unpacks to over 100 times"), InputError);
  CHECK_THROWS_WITH_AS(unpack({{"x", "file"}, {"x/y", "file"}}),
                       doctest::Contains("\"x/y\" cannot be a file"), InputError);
}

TEST_CASE("NYU's official structure becomes the layout that experiments read") {
  const Scratch scratch;
  const std::filesystem::path samples = source_folder() / "tests/harvest";
  harvest::convert_nyu(samples / "nyu_sample.mat", samples / "nyu_sample_splits.mat", scratch / "nyu");
  corpus::import_corpus({.format = "frames",
                         .root = scratch / "nyu",
                         .sensor = {.camera = {{259, 259, 162, 126}}, .depth_scale = 250}},
                        scratch / "corpus");
  const Dataset nyu = corpus::open_dataset(scratch / "corpus");
  REQUIRE(nyu.size() == 3);
  CHECK(nyu.scenes == std::vector<std::string>{"kitchen", "living_room"});
  for (int i = 0; i < 3; ++i) {
    const Frame frame = nyu.load(i);
    REQUIRE(frame.size() == cv::Size(320, 240));
    CHECK(frame.colour(40, 90)[2 - i] > 240);
    CHECK(cv::sum(frame.colour(90, 40))[0] < 10);
    CHECK(frame.depth(49, 99) == doctest::Approx(1.2));
    CHECK(frame.depth(50, 99) == doctest::Approx(2 + i));
    CHECK(nyu.records[i].is_training() == (i > 0));
  }
  const Record& record = nyu.records[1];
  CHECK(std::tie(record.id, record.room) == std::tuple("0002", "kitchen_0002"));
  std::vector<std::string> boxes;
  boxes.reserve(record.annotations.size());
  for (const auto& [object, box, ignored] : record.annotations) {
    boxes.push_back(
        fmt::format("{} {} {} {} {} {}", nyu.objects[object], box.x, box.y, box.width, box.height, ignored));
  }
  CHECK(boxes == std::vector<std::string>{"chair 50 20 30 40 false", "chair 80 20 25 40 false",
                                          "chair 0 0 5 5 true", "refridgerator 150.5 100 49.5 100 false"});
  CHECK_THROWS_AS(harvest::convert_nyu(samples / "nyu_sample_splits.mat", samples / "nyu_sample_splits.mat",
                                       scratch / "no"),
                  InputError);
}

TEST_SUITE("real data") {
  TEST_CASE("the real splits.mat is the corpus's split") {
    std::vector<bool> trains;
    corpus::read_csv(data_folder() / "nyuv2/frames.csv", {"split"},
                     [&](const corpus::CsvRow& row) { trains.push_back(row["split"] == "train"); });
    CHECK(harvest::read_nyu_split(data_folder() / "formats/nyu/splits.mat") == trains);
  }

  TEST_CASE_FIXTURE(Lab, "the real ADE20K index gives the same priors as the tag records") {
    harvest::convert_ade20k(data_folder() / "formats/ade20k/index_ade20k.mat",
                            folder / "data/tags/ade20k.jsonl");
    corpus::write_dataset(folder / "names",
                          {{"living room", "dining room", "bedroom", "kitchen", "bathroom", "office", "hall",
                            "conference room"},
                           {"bed", "chair", "sofa", "door", "dining table", "lamp", "potted plant",
                            "tv monitor", "fridge", "microwave", "sink", "toilet"}});
    folder.write("e.toml", R"(stages.names = {type = "file", path = "names"}
                              stages.tags = {type = "import", corpus = "ade20k"}
                              stages.priors = {type = "priors", tags = "tags.corpus", corpus = "names.file"}
                              export = {priors = "priors.priors"})");
    REQUIRE(roomlab({"run", "e.toml", "--data", "data", "--out", "converted"}).code == 0);
    REQUIRE(roomlab({"run", "e.toml", "--data", data_folder(), "--out", "given"}).code == 0);
    CHECK((read("converted/priors") == read("given/priors")));
  }
}

}  // namespace roomlab::testing
