#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "roomlab/core/error.hpp"
#include "roomlab/harvest/network.hpp"

namespace roomlab::harvest {

// No message below holds an address, because an address may hold a key.

/// A failure that may pass: a time-out, a dropped connection, or a server that is busy or babbling.
class Transient : public Error {
 public:
  explicit Transient(const std::string& cause, double wait = 0) : Error("{}", cause), retry_after(wait) {}

  double retry_after;  ///< Seconds, if the server said.
};

/// A failure that asking again would not mend.
class Refused : public Error {
 public:
  explicit Refused(const std::string& cause, long code = 0) : Error("{}", cause), status(code) {}

  long status;
};

/// Calls `attempt` until it throws no Transient, waiting twice as long each time. The last is rethrown.
void with_retries(const NetworkOptions& network, const std::function<void()>& attempt);

/// Spaces requests out, over all threads.
class Pacer {
 public:
  explicit Pacer(double per_minute) : interval_(60 / per_minute) {}
  void wait_for_turn();

 private:
  std::chrono::duration<double> interval_;
  std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>> next_;
  std::mutex mutex_;
};

/// Left to itself, libcurl would guess that "x.org/a" means http.
inline bool is_web_address(std::string_view url) {
  return url.starts_with("http://") || url.starts_with("https://");
}

using Parameters = std::vector<std::pair<std::string, std::string>>;

std::string with_parameters(std::string url, const Parameters& parameters);

struct Reply {
  std::string body{};
  double retry_after = 0;
};

/// One connection, kept alive between requests, that follows only http and https. A request throws
/// Transient or Refused unless it succeeds, and the body of an error page is never passed on.
class Connection {
 public:
  /// Takes a piece of a body, and the size that the server announced for all of it, or -1.
  using Sink = std::function<void(std::string_view piece, std::int64_t announced)>;

  Connection(const NetworkOptions& network, const std::string& contact);

  Reply get(const std::string& url, std::size_t max_bytes);
  /// A file from byte `offset` on. If the server cannot start there, the status refused is kBadRange.
  void stream(const std::string& url, std::int64_t offset, const Sink& sink);

  static constexpr long kBadRange = 416;

 private:
  double perform(const std::string& url, const Sink& sink);

  std::shared_ptr<void> curl_;
  double timeout_;
};

}  // namespace roomlab::harvest
