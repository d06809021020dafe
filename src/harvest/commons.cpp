// Wikimedia Commons' search of files, with their categories as tags.

#include <map>
#include <ranges>

#include "harvest/service.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::harvest {
namespace {

/// Authors are given as HTML.
std::string without_markup(std::string_view html) {
  std::string text;
  bool in_tag = false;
  for (const char letter : html) {
    if (letter == '<') in_tag = true;
    if (!in_tag) text += letter;
    if (letter == '>') in_tag = false;
  }
  return std::string(corpus::trimmed(text));
}

/// Adds what one reply says of a file. Its properties may be spread over several.
void merge_commons_page(const Json& item, Photo& photo) {
  photo.id = text_at(item, "/pageid");
  for (const Json& category : item.value("categories", Json::array())) {
    const std::string title = text_at(category, "/title");
    photo.tags.push_back(title.substr(title.find(':') + 1));
  }
  if (!item.contains("imageinfo")) return;
  const Json& info = item["imageinfo"].at(0);
  photo.owner = text_at(info, "/user");
  photo.author = without_markup(text_at(info, "/extmetadata/Artist/value"));
  photo.licence = text_at(info, "/extmetadata/LicenseShortName/value");
  photo.address = text_at(info, "/descriptionurl");
  photo.picture = text_at(info, info.contains("thumburl") ? "/thumburl" : "/url");
}

/// Failures come as HTTP 200. Running past the end of what can be searched is not one.
void throw_if_commons_failed(const Json& document, double retry_after) {
  const std::string code = text_at(document, "/error/code");
  if (code.empty() || code == "cirrussearch-offset-too-large") return;
  const std::string cause = fmt::format("error {:.80?}", code);
  for (const char* passing : {"maxlag", "ratelimited", "readonly", "internal_api_error", "cirrussearch"}) {
    if (code.starts_with(passing)) throw Transient(cause, retry_after);
  }
  throw Refused(cause);
}

Parameters commons_parameters(const SearchRequest& request, const Json& resumption) {
  Parameters parameters{{"action", "query"},
                        {"format", "json"},
                        {"maxlag", "5"},
                        {"generator", "search"},
                        {"gsrsearch", fmt::format("filetype:bitmap \"{}\"", request.words.front())},
                        {"gsrnamespace", "6"},
                        {"gsrlimit", "50"},
                        {"prop", "imageinfo|categories"},
                        {"iiprop", "url|user|extmetadata"},
                        {"iiurlwidth", "500"},
                        {"iiextmetadatafilter", "Artist|LicenseShortName"},
                        {"clshow", "!hidden"},
                        {"cllimit", "max"}};
  for (const auto& [name, value] : resumption.items()) parameters.emplace_back(name, text_at(value, ""));
  return parameters;
}

/// One batch of files, asked for again until all their properties have come.
Page read_commons_page(Api& api, const SearchRequest& request, const std::string& saved) {
  constexpr int kMostReplies = 200;
  Json resumption = saved.empty() ? Json::object() : Json::parse(saved);
  std::map<std::string, Photo> files;
  bool is_complete = false;
  for (int replies = 0; !is_complete; ++replies) {
    if (replies == kMostReplies) throw Refused("a batch of results never ends");
    api.ask(commons_parameters(request, resumption), [&](const Json& document, double retry_after) {
      throw_if_commons_failed(document, retry_after);
      if (!document.contains("batchcomplete") && !document.contains("query") &&
          !document.contains("continue") && !document.contains("error")) {
        throw Transient("its reply is empty");
      }
      const Json next = document.value("continue", Json::object());
      if (!next.empty() && next == resumption) throw Transient("it repeats an earlier page");
      for (const Json& item : document.value("/query/pages"_json_pointer, Json::array())) {
        merge_commons_page(item, files[text_at(item, "/pageid")]);
      }
      resumption = next;
      is_complete = document.contains("batchcomplete") || next.empty();
    });
  }
  Page page;
  for (Photo& photo : files | std::views::values) page.photos.push_back(std::move(photo));
  if (!resumption.empty()) page.next = resumption.dump();
  return page;
}

void check_commons_contact(const Credentials& credentials) {
  if (!credentials.contact.empty()) return;
  throw InputError(
      "set ROOMLAB_CONTACT to your e-mail or web address: Wikimedia asks for one with every request");
}

}  // namespace

const Service kCommons{.name = "Wikimedia Commons",
                       .endpoint = "https://commons.wikimedia.org/w/api.php",
                       .requests_per_minute = 180,
                       .connections = 1,
                       .paces_pictures = true,
                       .check_credentials = check_commons_contact,
                       .read_page = read_commons_page};

}  // namespace roomlab::harvest
