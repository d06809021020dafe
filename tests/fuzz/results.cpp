// What other programs and web services hand over.

#include "fuzz/target.hpp"
#include "harvest/loopback/server.hpp"
#include "harvest/service.hpp"
#include "harvest/words.hpp"
#include "roomlab/core/soundness.hpp"
#include "roomlab/exchange/detections.hpp"
#include "roomlab/exchange/features.hpp"

namespace roomlab::fuzz {
namespace {

const Dataset kTwoFrames{.objects = {"bed", "lamp"}, .records = {{"hall/007"}, {"12"}}};

void read_two_rows(std::string_view input) {
  const ScoreTable table = exchange::read_features(folder().write("features", input), kTwoFrames);
  expect(has_length(table.values, 2 * table.columns.size()), "a finite number in each cell");
}

Texts npy_seeds() {
  exchange::write_npy(folder() / "seed", ScoreTable({"a", "b"}, {"x", "y"}));
  return {read_file(folder() / "seed")};
}

const Target kNpy("npy", npy_seeds, read_two_rows);
const Target kFeatureTable(
    "feature_table", [] { return Texts{",id,x,y\n0,hall/007,1,-2e3\n1,12,0.5,+3\n"}; }, read_two_rows);

const Target kDetections(
    "detections",
    [] {
      return Texts{
          R"([{"image_id": 7, "category_name": "Bed", "bbox": [0, 0, 9, 1e1], "score": 0.5}])",
          R"([{"image_id": 1, "category_id": 0, "bbox": [0, 0, 9, 9], "score": 1}])"
          "\f"
          R"({"images": [{"id": 1, "file_name": "x/12.jpg"}], "categories": [{"id": 0, "name": "lamp"}]})"};
    },
    [](std::string_view input) {
      write_pieces(input, {"results", "index"});
      const bool has_index = std::filesystem::exists(folder() / "index");
      exchange::read_coco_results(folder() / "results", has_index ? folder() / "index" : "", kTwoFrames);
    });

/// A server on the loopback address gives the input as every reply. No picture is asked for.
Target reply_target(const std::string& name, const harvest::Service& service, const Texts& seeds) {
  const auto run = [&service](std::string_view input) {
    static std::mutex mutex;
    static std::string reply;
    static const testing::Loopback server([](const testing::Request&) {
      const std::scoped_lock lock(mutex);
      return testing::Response{reply, 200, {{"Connection", "close"}}};
    });
    {
      const std::scoped_lock lock(mutex);
      reply = input;
    }
    harvest::Pacer pacer(1e12);
    harvest::Api api(server.url("/"), {.retries = 0}, "fuzzer", pacer);
    const harvest::Query query{.scenes = {"bedroom"}, .objects = {"lamp"}};
    try {
      const harvest::Page page = service.read_page(api, {query, {"key"}, {"bedroom"}}, "");
      for (const harvest::Photo& photo : page.photos) harvest::WordMatcher(query).with_words(photo.tags);
      if (page.next) service.read_page(api, {query, {"key"}, {"bedroom"}}, *page.next);
    } catch (const Error&) {
      return;  // The service has failed, and the harvest says so.
    }
  };
  return {name, [=] { return seeds; }, run};
}

const Target kFlickrReply = reply_target(
    "flickr", harvest::kFlickr,
    {R"({"stat": "ok", "photos": {"photo": [{"id": 1, "owner": "o", "ownername": "n", "license": "4", "url_m": "",
"tags": "bedroom lamps", "dateupload": "1500000000"}]}})",
     R"({"stat": "fail", "code": 105})"});

const Target kCommonsReply = reply_target(
    "commons", harvest::kCommons,
    {R"({"batchcomplete": "", "continue": {"gsroffset": 50}, "query": {"pages": {"1": {"pageid": 1, "categories":
[{"title": "Category:Lamps in bedrooms"}], "imageinfo": [{"user": "u", "thumburl": "", "descriptionurl": "",
"extmetadata": {"Artist": {"value": "<b>n</b>"}, "LicenseShortName": {"value": "CC0"}}}]}}}})",
     R"({"error": {"code": "maxlag"}})"});

}  // namespace
}  // namespace roomlab::fuzz
