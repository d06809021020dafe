// flickr.photos.search. A query yields at most 4000 photos, after which its pages repeat, and its
// `total` cannot be trusted. So the search walks back in time instead: each request asks for the newest
// photos that are no newer than the oldest seen so far. Page numbers serve only within one second.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "harvest/service.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::harvest {
namespace {

constexpr int kPerPage = 500;
constexpr int kLastPage = 4000 / kPerPage;
constexpr auto kOpenLicences = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16";

struct FlickrCursor {
  std::int64_t newest = 0;  ///< In seconds, inclusive. 0 is no limit.
  int page = 1;
  int empty_replies = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FlickrCursor, newest, page, empty_replies)

std::string flickr_licence(const std::string& code) {
  static const std::map<std::string, std::string> kNames{
      {"0", "All rights reserved"}, {"1", "CC BY-NC-SA 2.0"},
      {"2", "CC BY-NC 2.0"},        {"3", "CC BY-NC-ND 2.0"},
      {"4", "CC BY 2.0"},           {"5", "CC BY-SA 2.0"},
      {"6", "CC BY-ND 2.0"},        {"7", "No known restrictions"},
      {"8", "US government work"},  {"9", "CC0"},
      {"10", "Public domain mark"}, {"11", "CC BY 4.0"},
      {"12", "CC BY-SA 4.0"},       {"13", "CC BY-ND 4.0"},
      {"14", "CC BY-NC 4.0"},       {"15", "CC BY-NC-SA 4.0"},
      {"16", "CC BY-NC-ND 4.0"}};
  return kNames.contains(code) ? kNames.at(code) : "Flickr licence " + code;
}

Photo flickr_photo(const Json& item) {
  Photo photo{text_at(item, "/id"), text_at(item, "/owner"), text_at(item, "/ownername"),
              flickr_licence(text_at(item, "/license"))};
  photo.address = fmt::format("https://www.flickr.com/photos/{}/{}", photo.owner, photo.id);
  photo.picture = text_at(item, "/url_m");
  const std::string tags = text_at(item, "/tags");
  for (const std::string_view tag : corpus::split_words(tags)) photo.tags.emplace_back(tag);
  return photo;
}

/// Failures come as HTTP 200. The service's own words are not repeated, as they may quote the key.
void throw_if_flickr_failed(const Json& document, double retry_after) {
  if (text_at(document, "/stat") != "fail") return;
  const int code = cv::saturate_cast<int>(corpus::parse_number(text_at(document, "/code")).value_or(0));
  if (code == 100) throw InputError("Flickr does not accept the key in FLICKR_API_KEY");
  const std::string cause = fmt::format("error code {}", code);
  if (code == 0 || code == 10 || code == 105 || code == 201) throw Transient(cause, retry_after);
  throw Refused(cause);
}

std::optional<FlickrCursor> flickr_cursor_after(FlickrCursor cursor, const std::vector<std::int64_t>& dates) {
  const FlickrCursor earlier_second{cursor.newest - 1};
  if (dates.empty()) {
    // An empty page can be a hiccup, so it is believed only the second time.
    if (++cursor.empty_replies < 2) return cursor;
    return cursor.page > 1 ? std::optional(earlier_second) : std::nullopt;
  }
  const auto [oldest, newest] = std::ranges::minmax(dates);
  if (cursor.newest == 0 || oldest < cursor.newest) return FlickrCursor{oldest};
  if (newest > cursor.newest) throw Transient("it repeats an earlier page");
  const bool may_have_more = cursor.page < kLastPage && dates.size() > kPerPage / 10;
  return may_have_more ? FlickrCursor{cursor.newest, cursor.page + 1} : earlier_second;
}

Page read_flickr_page(Api& api, const SearchRequest& request, const std::string& saved) {
  const auto cursor = saved.empty() ? FlickrCursor{} : Json::parse(saved).get<FlickrCursor>();
  Parameters parameters{
      {"method", "flickr.photos.search"},
      {"api_key", request.credentials.flickr_key},
      {"format", "json"},
      {"nojsoncallback", "1"},
      {"tags", fmt::to_string(fmt::join(request.words | std::views::transform(label_key), ","))},
      {"content_types", "0"},
      {"extras", "tags,license,owner_name,date_upload,url_m"},
      {"sort", "date-posted-desc"},
      {"per_page", std::to_string(kPerPage)},
      {"page", std::to_string(cursor.page)}};
  if (cursor.newest > 0) parameters.emplace_back("max_upload_date", std::to_string(cursor.newest));
  if (request.query.licences == Query::Licences::open) parameters.emplace_back("license", kOpenLicences);

  Page page;
  api.ask(parameters, [&](const Json& document, double retry_after) {
    throw_if_flickr_failed(document, retry_after);
    page = {};
    std::vector<std::int64_t> dates;
    for (const Json& item : document.at("photos").at("photo")) {
      page.photos.push_back(flickr_photo(item));
      const double date = corpus::parse_number(text_at(item, "/dateupload")).value_or(0);
      if (date > 1 && date < 1e15) dates.push_back(static_cast<std::int64_t>(date));
    }
    if (const auto next = flickr_cursor_after(cursor, dates)) page.next = Json(*next).dump();
  });
  return page;
}

void check_flickr_key(const Credentials& credentials) {
  if (!credentials.flickr_key.empty()) return;
  throw InputError("set FLICKR_API_KEY to your Flickr key, or use service = \"commons\", which needs none");
}

}  // namespace

const Service kFlickr{.name = "Flickr",
                      .endpoint = "https://api.flickr.com/services/rest/",
                      .requests_per_minute = 55,
                      .connections = 4,
                      .paces_pictures = false,
                      .check_credentials = check_flickr_key,
                      .read_page = read_flickr_page};

}  // namespace roomlab::harvest
