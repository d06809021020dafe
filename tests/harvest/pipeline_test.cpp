// The real program, against services on loopback.

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>
#include <tuple>

#include "cli/lab.hpp"
#include "fake_service.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/store.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::testing {
namespace {

struct WebLab : Lab {
  FakeService web;

  WebLab() {
    setenv("FLICKR_API_KEY", kFakeKey, 1);
    setenv("ROOMLAB_CONTACT", kFakeContact, 1);
  }
  double metric(const std::string& name) const {
    return nlohmann::json::parse(read("out/metrics.json")).at(name);
  }
  std::vector<std::filesystem::path> files() const {
    std::vector<std::filesystem::path> all(std::filesystem::recursive_directory_iterator(folder.path()), {});
    std::erase_if(all, [](const std::filesystem::path& path) { return std::filesystem::is_directory(path); });
    return all;
  }
};

constexpr auto kPriorsFromHarvest = R"(
[stages.harvest]
type = "harvest"
service = "{0}"
endpoint = "{1}"
scenes = ["living room", "kitchen"]
objects = ["sink"]
records = 10000
object_records = 0
network = {{ timeout = 1, retries = 20, backoff = 0, requests_per_minute = 1e9 }}
[stages.web]
type = "harvested"
snapshot = "harvest.snapshot"
[stages.priors]
type = "priors"
tags = "web.tags"
corpus = "web.pictures"
[export]
"snapshot.sqlite" = "harvest.snapshot"
)";

}  // namespace

TEST_CASE_FIXTURE(WebLab,
                  "a harvest of 10,000 records, killed and resumed, stores each once and gives priors") {
  std::string service;
  int killed_at = 0;
  SUBCASE("Flickr") { std::tie(service, web.fault_every, killed_at) = std::tuple("flickr", 3, 20); }
  SUBCASE("Commons") { std::tie(service, web.fault_every, killed_at) = std::tuple("commons", 41, 200); }
  for (int i = 0; i < 10000; ++i) {
    // More living rooms than a query yields, and more in one second than a page holds.
    FakePhoto& photo = web.photos.emplace_back(FakePhoto{
        {i < 7000 ? "living room" : "kitchen"}, std::to_string(i / 10), i / 1200 == 2 ? 9000 : 8000 + i / 3});
    if (i < 7000 ? i % 10 == 0 : i % 4 != 0) photo.words.emplace_back("sink");
  }
  folder.write("e.toml", fmt::format(kPriorsFromHarvest, service, web.url("/" + service)));
  std::vector<std::string> run{"run", "e.toml", "--out", "out"};
  std::atomic<bool> is_killed = false;
  web.intercept = [&](const Request&) {
    while (web.searches >= killed_at && !is_killed) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return std::nullopt;
  };
  Child first(command(run), folder.path());
  wait_until([&] { return web.searches >= killed_at; });
  first.send(SIGKILL);
  std::string logs = first.wait().err;
  is_killed = true;

  run.insert(run.end(), {"--set", "harvest.network.retries=30"});  // More patience is not another query.
  const Exit resumed = roomlab(run);
  REQUIRE_MESSAGE(resumed.code == 0, resumed.err);
  CHECK(
      select_one(
          folder / "out/snapshot.sqlite",
          "SELECT count(*) || ' ' || count(DISTINCT id) || ' ' || sum(tags LIKE '%\"sink\"%') FROM photos") ==
      "10000 10000 2950");
  CHECK(metric("priors.photos") == 10000);
  CHECK(mentions(read("out/report.html"), "harvested 2"));
  const auto is_priors = [](const std::filesystem::path& file) {
    return file.native().ends_with("priors.csv");
  };
  const std::vector<std::filesystem::path> written = files();
  const std::string priors = read_file(*std::ranges::find_if(written, is_priors));
  CHECK(std::stod(priors.substr(priors.find("living room,7000,") + 17)) ==
        doctest::Approx(0.1).epsilon(0.002));
  CHECK(std::stod(priors.substr(priors.find("kitchen,3000,") + 13)) == doctest::Approx(0.75).epsilon(0.002));
  for (const std::filesystem::path& file : written) logs += read_file(file);
  CHECK_FALSE(mentions(logs + resumed.out + resumed.err, kFakeKey));

  // The snapshot serves offline, with no credentials, until a refresh takes a whole new one.
  const int searches = web.searches;
  unsetenv("FLICKR_API_KEY");
  unsetenv("ROOMLAB_CONTACT");
  CHECK(roomlab(run).code == 0);
  CHECK(web.searches == searches);
  setenv("FLICKR_API_KEY", kFakeKey, 1);
  setenv("ROOMLAB_CONTACT", kFakeContact, 1);
  web.photos.push_back({{"kitchen"}, "new", 99999});
  run.emplace_back("--refresh");
  CHECK(roomlab(run).code == 0);
  CHECK(metric("web.records") == 10001);
  CHECK(searches - killed_at < 0.8 * (web.searches - searches));  // The resumed run did not start again.
}

TEST_CASE_FIXTURE(WebLab, "real/harvest.toml goes from a harvest to a confusion matrix") {
  const Dataset photos =
      simulate::simulate_web({.rooms = {simulate::Building::home}, .per_scene = 24}, {1}).dataset;
  web.photos = parallel_map(photos.size(), [&](std::size_t i) {
    return FakePhoto{photos.records[i].tags, std::to_string(i), 0,
                     corpus::encode_colour(photos.load(i).colour, 90)};
  });
  folder.write("rooms.toml",
               "format = 'simulated'\nsimulate = 'views'\nviews = {building = 'home', train_rooms = 4, "
               "test_rooms = 4, frames = 3}\n");
  folder.write("tags.toml", "format = 'tags'\nroot = 'tags.csv'\n");
  folder.write("tags.csv", "tags\nunused\n");
  std::vector<std::string> run{
      "run", source_folder() / "experiments/real/harvest.toml", "--out", "out", "--only", "default"};
  for (const std::string& setting : std::vector<std::string>{
           "harvest.endpoint=" + web.url("/commons"), "harvest.network.requests_per_minute=1e9",
           "corpus=rooms.toml", "tags=tags.toml", "objects=['bed', 'sofa', 'toilet', 'fridge']",
           "split.folds=2", "detectors.rounds=24", "detectors.negative_windows=1500",
           "detectors.positive_windows=600", "detectors.mirror=false"}) {
    run.insert(run.end(), {"--set", setting});
  }
  const Exit exit = roomlab(run);
  REQUIRE_MESSAGE(exit.code == 0, exit.err);
  CHECK(metric("web.pictures") > 80);
  CHECK(metric("errors.frames") == metric("web.pictures"));
  CHECK(metric("priors.photos") >= metric("web.records"));
  CHECK(metric("objects.accuracy") > 0.2);
  CHECK(mentions(exit.out, "Confusion matrix"));
}

}  // namespace roomlab::testing
