#include "roomlab/harvest/harvest.hpp"

#include <atomic>

#include "cli/lab.hpp"
#include "fake_service.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::harvest {
namespace {

using testing::select_one;

std::string picture_number(int number) {
  return corpus::encode_colour(cv::Mat3b(8, 8, cv::Vec3b(number % 256, number / 256, 0)), corpus::kLossless);
}

struct Harvester {
  testing::Scratch scratch;
  testing::FakeService web;
  Query query{.service = Query::Service::flickr,
              .endpoint = web.url("/flickr"),
              .scenes = {"living room"},
              .objects = {"lamp"}};
  Credentials credentials{testing::kFakeKey, testing::kFakeContact};
  NetworkOptions network{.retries = 2, .backoff = 0, .requests_per_minute = 1e9};
  std::filesystem::path snapshot = scratch / "snapshot";

  /// Living rooms of different owners. Every fourth has a lamp.
  void add_rooms(int count) {
    for (int i = 0; i < count; ++i) {
      web.photos.push_back({{"living room", i % 4 == 0 ? "lamp" : "rug"},
                            fmt::format("owner{}", i),
                            1000 + i,
                            picture_number(i)});
    }
  }
  Yield run(int per_owner = 0) const {
    harvest(query, credentials, network, snapshot);
    return write_corpora(snapshot, per_owner, scratch / "tags", scratch / "pictures");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Harvester, "only a scene's own search counts for priors, with a cap on each owner") {
  add_rooms(20);
  for (int i = 0; i < 30; ++i) web.photos.push_back({{"living room", "lamp"}, "keen", 2000 + i});
  query.records = 40;
  const Yield yield = run(2);
  CHECK(yield.records == 10 + 2);
  CHECK(yield.over_owner_cap == 28);
  const corpus::TagCorpus tags = corpus::open_tags(scratch / "tags");
  CHECK(tags.counts[*find_label(tags.tags, "lamp")] == 2 + 2);
  CHECK(select_one(snapshot, "SELECT count(*) FROM photos") == "43");
  CHECK(select_one(snapshot, "SELECT author || licence || address FROM photos WHERE id = '12'") ==
        "Ann <owner12>CC BY 2.0https://www.flickr.com/photos/owner12/12");
}

TEST_CASE_FIXTURE(Harvester, "categories mention the words that their phrases end in") {
  query = {.endpoint = web.url("/commons"),
           .scenes = {"living room"},
           .objects = {"lamp", "table", "fridge", "shelf"},
           .aliases = {{"fridge", {"refrigerator"}}}};
  web.photos = {{{"living room", "table lamp", "refrigerator", "shelve"}, "a"}};
  run();
  const corpus::TagCorpus tags = corpus::open_tags(scratch / "tags");
  for (const char* word : {"living room", "lamp", "fridge", "shelf"}) CHECK(find_label(tags.tags, word));
  CHECK_FALSE(find_label(tags.tags, "table"));
  CHECK(select_one(snapshot, "SELECT author || ', ' || licence FROM photos") == "Ann, CC BY 2.0");
}

TEST_CASE_FIXTURE(Harvester, "the sets with and without an object are filled, whatever pictures fail") {
  add_rooms(40);
  web.photos[0].picture = "";
  web.photos[4].picture = "<html>Sign in</html>";
  web.photos[8].picture = std::string(5000, 'x');
  web.photos[12].picture = web.photos[16].picture;
  std::atomic<int> throttled = 0;
  web.intercept = [&](const testing::Request& request) -> std::optional<testing::Response> {
    if (request.path == "/picture/20" && throttled++ == 0)
      return {{"Slow down", 429, {{"Retry-After", "1"}}}};
    if (request.path == "/picture/24")
      return {{"", 302, {{"Location", "file://" + scratch.write("own.png", picture_number(99)).string()}}}};
    return std::nullopt;
  };
  query.pictures = 8;
  query.picture_megabytes = 0.004;
  const Yield yield = run();
  CHECK(yield.scenes[0].pictures_with[0] == 10 - 5);
  CHECK(yield.scenes[0].pictures == 5 + 8);
  CHECK(yield.records == 39);
  CHECK(throttled == 2);
  const auto failure = [&](int id) {
    return select_one(snapshot, fmt::format("SELECT failure FROM pictures WHERE photo = '{}'", id));
  };
  CHECK(failure(0) == "HTTP 404");
  CHECK(testing::mentions(failure(4), "not a JPEG"));
  CHECK(testing::mentions(failure(8), "larger than"));
  CHECK(failure(24) == "only http and https are followed");
  const Dataset pictures = corpus::open_dataset(scratch / "pictures");
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const int id = std::stoi(pictures.records[i].id);
    CHECK(pictures.load(i).colour(0, 0)[0] == (id == 12 ? 16 : id));
  }
}

TEST_CASE_FIXTURE(Harvester, "an outage stops the harvest, and no picture is lost to it") {
  add_rooms(40);
  query.pictures = 40;
  std::atomic<bool> is_down = true;
  web.intercept = [&](const testing::Request& request) {
    return is_down && request.path != "/flickr" ? std::optional(testing::Response{"", 503}) : std::nullopt;
  };
  CHECK_THROWS_WITH(run(), doctest::Contains("no picture arrives: HTTP 503"));
  CHECK_THROWS_WITH(write_corpora(snapshot, 0, scratch / "a", scratch / "b"),
                    doctest::Contains("not finished"));
  const int searches = web.searches;
  is_down = false;
  CHECK(run().pictures == 40);
  CHECK(web.searches == searches);
}

TEST_CASE_FIXTURE(Harvester, "a bad key stops at once, and is not repeated") {
  credentials.flickr_key = "wrong";
  CHECK_THROWS_WITH_AS(run(), "Flickr does not accept the key in FLICKR_API_KEY", InputError);
  credentials.flickr_key = "";
  CHECK_THROWS_WITH(run(), doctest::Contains("set FLICKR_API_KEY"));
  CHECK(web.searches == 1);
}

TEST_SUITE("real data") {
  TEST_CASE_FIXTURE(Harvester, "replies of the real services are understood") {
    std::vector<std::string> replies;
    std::atomic<std::size_t> asked = 0;
    web.intercept = [&](const testing::Request&) {
      return testing::Response{replies[std::min(asked++, replies.size() - 1)]};
    };
    const auto real = [](const char* name) {
      return read_file(testing::data_folder() / "formats/replies" / name);
    };
    query.objects = {};
    SUBCASE("Flickr") {
      replies = {real("flickr-search-2020.json"), real("flickr-search-2012.json"),
                 R"({"photos":{"photo":[]}})"};
      run();
      CHECK(select_one(snapshot, "SELECT licence || picture FROM photos WHERE id = '1598387'") ==
            "CC BY-NC-SA 2.0https://example.org/88499530.jpg");
      CHECK(select_one(snapshot, "SELECT licence FROM photos WHERE id = '59589252'") ==
            "All rights reserved");
    }
    SUBCASE("Commons") {
      query.service = Query::Service::commons;
      replies = {real("commons-page-1.json"), real("commons-page-2.json"), R"({"batchcomplete":""})"};
      run();
      CHECK(select_one(snapshot, "SELECT author || licence FROM photos WHERE id = '18263872'") ==
            "example30697367Public domain");
    }
  }
}

}  // namespace roomlab::harvest
