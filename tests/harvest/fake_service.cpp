#include "fake_service.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <thread>

#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::testing {

using nlohmann::json;

Response FakeService::answer(const Request& request) {
  if (const std::optional<Response> other = intercept ? intercept(request) : std::nullopt) return *other;
  if (!request.path.starts_with("/picture/")) return search(request);
  const std::string& picture = photos.at(std::stoi(request.path.substr(9))).picture;
  return picture.empty() ? Response{"gone", 404} : Response{picture};
}

Response FakeService::search(const Request& request) {
  const bool is_flickr = request.path == "/flickr";
  const int number = ++searches;
  Response page = is_flickr ? flickr(request) : commons(request);
  switch (fault_every > 0 && number % fault_every == 0 ? number / fault_every % 8 : -1) {
    case 0:
      return {is_flickr ? R"({"stat":"fail","code":105})" : R"({"error":{"code":"maxlag"}})",
              200,
              {{"Retry-After", "0"}}};
    case 1:
      return {"Too many requests", 429};
    case 2:
      return {"<html>Bad gateway</html>", 502};
    case 3:
      return {"<html>Sorry</html>"};
    case 4:  // It stalls for longer than the tests' time-out, and then has nothing to say.
      std::this_thread::sleep_for(std::chrono::milliseconds(1200));
      return {};
    case 5:
      page.cut_after = page.body.size() / 2;
      return page;
    case 6:
      return {is_flickr ? R"({"photos":{"total":"","photo":[]},"stat":"ok"})" : "{}"};
    case 7: {
      const std::scoped_lock lock(mutex_);
      return {last_page_};
    }
    default: {
      const std::scoped_lock lock(mutex_);
      last_page_ = page.body;
      return page;
    }
  }
}

Response FakeService::flickr(const Request& request) const {
  if (request["api_key"] != kFakeKey) {
    return {
        json{{"stat", "fail"}, {"code", 100}, {"message", "Invalid API Key " + request["api_key"]}}.dump()};
  }
  const std::string tags = request["tags"];
  const std::int64_t newest =
      request["max_upload_date"].empty() ? INT64_MAX : std::stoll(request["max_upload_date"]);
  std::vector<int> found;
  for (int id = 0; id < std::ssize(photos); ++id) {
    const auto is_tag = [&](std::string_view tag) { return find_label(photos[id].words, tag).has_value(); };
    if (photos[id].date <= newest && std::ranges::any_of(corpus::split_words(tags, ","), is_tag))
      found.push_back(id);
  }
  std::ranges::stable_sort(found, std::greater{}, [&](int id) { return photos[id].date; });
  found.resize(std::min<std::size_t>(found.size(), 4000));
  const int per_page = std::stoi(request["per_page"]);
  const int page = std::min<int>(std::stoi(request["page"]) - 1,
                                 (std::ssize(found) - 1) / per_page);  // Later ones repeat.
  json items = json::array();
  for (const int id : found | std::views::drop(page * per_page) | std::views::take(per_page)) {
    const FakePhoto& photo = photos[id];
    items.push_back({{"id", id % 2 == 0 ? json(id) : json(std::to_string(id))},
                     {"owner", photo.owner},
                     {"ownername", "Ann <" + photo.owner + ">"},
                     {"license", "4"},
                     {"dateupload", id % 3 == 0 ? json(photo.date) : json(std::to_string(photo.date))},
                     {"tags", fmt::to_string(fmt::join(photo.words | std::views::transform(label_key), " "))},
                     {"url_m", url("/picture/" + std::to_string(id))}});
    if (id % 97 == 0) items.push_back(json(items.back()));
  }
  return {json{{"photos", {{"total", ""}, {"photo", items}}}, {"stat", "ok"}}.dump()};
}

Response FakeService::commons(const Request& request) const {
  if (request.agent.find(kFakeContact) == std::string::npos || request["maxlag"] != "5") return {"No", 403};
  const std::string search = request["gsrsearch"];
  const std::string word(corpus::split_words(search, "\"").back());
  std::vector<int> found;
  for (int id = 0; id < std::ssize(photos); ++id) {
    if (std::ranges::count(photos[id].words, word) > 0) found.push_back(id);
  }
  // A batch takes two replies. The first has all but the files' later categories.
  const int offset = request["gsroffset"].empty() ? 0 : std::stoi(request["gsroffset"]);
  const int limit = std::stoi(request["gsrlimit"]);
  const bool is_second = !request["clcontinue"].empty();
  json reply;
  for (const int id : found | std::views::drop(offset) | std::views::take(limit)) {
    json& page = reply["query"]["pages"][std::to_string(id)] = {{"pageid", id}};
    for (std::size_t i = 0; i < photos[id].words.size(); ++i) {
      if ((i > 0) == is_second)
        page["categories"].push_back({{"title", "Category:Old " + photos[id].words[i] + "s in Peru"}});
    }
    if (is_second) continue;
    const json credit{{"Artist", {{"value", "<a href=\"x\">Ann</a>"}}},
                      {"LicenseShortName", {{"value", "CC BY 2.0"}}}};
    page["imageinfo"][0] = {{"user", photos[id].owner},
                            {"thumburl", url("/picture/" + std::to_string(id))},
                            {"descriptionurl", "page"},
                            {"extmetadata", credit}};
  }
  if (!is_second && !reply.empty()) {
    reply["continue"] = {{"clcontinue", "1|A b&c"}, {"gsroffset", offset}, {"continue", "||imageinfo"}};
  } else {
    reply["batchcomplete"] = "";
    if (offset + limit < std::ssize(found))
      reply["continue"] = {{"gsroffset", offset + limit}, {"continue", "gsroffset||"}};
  }
  return {reply.dump()};
}

std::string select_one(const std::filesystem::path& file, const std::string& query) {
  return SQLite::Database(file.string()).execAndGet(query).getString();
}

}  // namespace roomlab::testing
