#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "loopback/server.hpp"

namespace roomlab::testing {

inline constexpr auto kFakeKey = "k3y-0f-the-test";
inline constexpr auto kFakeContact = "someone@example.org";

struct FakePhoto {
  std::vector<std::string> words{};
  std::string owner{};
  std::int64_t date = 0;
  std::string picture{};  ///< Its bytes. Without any, its address gives 404.
};

/// Flickr at /flickr and Commons at /commons, with the paging and the habits that they are known for.
/// A photo's id is its index. Set the members before the first request.
class FakeService {
 public:
  std::vector<FakePhoto> photos;
  /// Every so many searches goes wrong, in each of eight ways in turn. 0 is never.
  int fault_every = 0;
  /// If it answers a request, its answer stands in for the service's.
  std::function<std::optional<Response>(const Request&)> intercept;
  std::atomic<int> searches = 0;

  std::string url(const std::string& path) const { return server_.url(path); }

 private:
  Response answer(const Request& request);
  Response search(const Request& request);
  Response flickr(const Request& request) const;
  Response commons(const Request& request) const;

  std::mutex mutex_;
  std::string last_page_;
  Loopback server_{[this](const Request& request) { return answer(request); }};
};

/// The one value that a query of a SQLite file gives.
std::string select_one(const std::filesystem::path& file, const std::string& query);

}  // namespace roomlab::testing
