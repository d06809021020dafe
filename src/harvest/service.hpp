#pragma once

#include "harvest/http.hpp"
#include "harvest/photo.hpp"
#include "roomlab/core/json.hpp"
#include "roomlab/harvest/harvest.hpp"

namespace roomlab::harvest {

/// A service's JSON interface, asked at its pace and with retries.
class Api {
 public:
  /// Reads a reply, and throws Transient if it turns out to be a failure in disguise.
  using Reader = std::function<void(const Json& document, double retry_after)>;

  Api(std::string endpoint, const NetworkOptions& network, const std::string& contact, Pacer& pacer)
      : endpoint_(std::move(endpoint)), network_(network), connection_(network, contact), pacer_(pacer) {}

  void ask(const Parameters& parameters, const Reader& read);

 private:
  std::string endpoint_;
  NetworkOptions network_;
  Connection connection_;
  Pacer& pacer_;
};

/// The member at a JSON pointer, as text: services mix strings and numbers. Empty if it is absent.
std::string text_at(const Json& document, const char* pointer);

/// A search for a word, which comes first, and for its aliases where the service can take several.
struct SearchRequest {
  const Query& query;
  const Credentials& credentials;
  std::vector<std::string> words;
};

/// All that differs between services.
struct Service {
  const char* name;
  const char* endpoint;
  double requests_per_minute;
  int connections;
  bool paces_pictures;
  void (*check_credentials)(const Credentials& credentials);
  /// The page at a cursor that an earlier page gave, or the first page if the cursor is empty.
  Page (*read_page)(Api& api, const SearchRequest& request, const std::string& cursor);
};

extern const Service kCommons;
extern const Service kFlickr;

}  // namespace roomlab::harvest
