#include "harvest/http.hpp"

#include <curl/curl.h>

#include <cmath>
#include <thread>

namespace roomlab::harvest {
namespace {

struct Transfer {
  CURL* curl;
  const Connection::Sink& sink;
  std::exception_ptr failure{};
};

template <class T>
T curl_info(CURL* curl, CURLINFO name) {
  T value{};
  curl_easy_getinfo(curl, name, &value);
  return value;
}

bool is_success(long status) { return status == 200 || status == 206; }

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  if (!is_success(curl_info<long>(transfer.curl, CURLINFO_RESPONSE_CODE))) return 0;
  try {
    transfer.sink({data, size}, curl_info<curl_off_t>(transfer.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T));
    return size;
  } catch (...) {
    transfer.failure = std::current_exception();  // It may not pass through C.
    return 0;
  }
}

void throw_unless_done(CURLcode code, long status, double retry_after) {
  if (status == 408 || status == 429 || status >= 500)
    throw Transient(fmt::format("HTTP {}", status), retry_after);
  if (status >= 400) throw Refused(fmt::format("HTTP {}", status), status);
  switch (code) {
    case CURLE_OK:
    case CURLE_WRITE_ERROR:
      if (!is_success(status)) throw Refused(fmt::format("HTTP {}", status), status);
      return;
    case CURLE_RANGE_ERROR:
      throw Refused("the server cannot resume", Connection::kBadRange);
    case CURLE_UNSUPPORTED_PROTOCOL:
      throw Refused("only http and https are followed");
    case CURLE_URL_MALFORMAT:
    case CURLE_TOO_MANY_REDIRECTS:
    case CURLE_PEER_FAILED_VERIFICATION:
      throw Refused(curl_easy_strerror(code));
    default:
      throw Transient(curl_easy_strerror(code));
  }
}

long milliseconds(double seconds) { return std::lround(1000 * seconds); }

}  // namespace

void NetworkOptions::describe(OptionList& list) {
  list.add("timeout", timeout, "Seconds to wait for a reply before asking again.").within(0.01, 3600);
  list.add("retries", retries, "How often a request is repeated.").within(0, 100);
  list.add("backoff", backoff, "Seconds before the first repeat. The wait doubles, up to a minute.")
      .within(0, 60);
  list.add("requests_per_minute", requests_per_minute, "If unset, a little under the service's limit.")
      .at_least(0.1);
  list.add("connections", connections,
           "Pictures downloaded at once. If unset, 4 from Flickr and 1 from Commons.")
      .within(1, 64);
}

void with_retries(const NetworkOptions& network, const std::function<void()>& attempt) {
  constexpr double kLongestBackoff = 60;
  constexpr double kLongestWait = 900;
  for (int repeats = 0;; ++repeats) {
    try {
      attempt();
      return;
    } catch (const Transient& failure) {
      if (failure.retry_after > kLongestWait) {
        throw Transient(
            fmt::format("{}, and it asks for a pause of {} s", failure.what(), failure.retry_after));
      }
      if (repeats == network.retries) throw;
      const double backoff = std::min(std::ldexp(network.backoff, repeats), kLongestBackoff);
      std::this_thread::sleep_for(std::chrono::duration<double>(std::max(backoff, failure.retry_after)));
    }
  }
}

void Pacer::wait_for_turn() {
  const std::scoped_lock lock(mutex_);
  std::this_thread::sleep_until(next_);
  next_ = std::chrono::steady_clock::now() + interval_;
}

std::string with_parameters(std::string url, const Parameters& parameters) {
  for (const auto& [name, value] : parameters) {
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, value.c_str(), static_cast<int>(value.size())), curl_free);
    url += fmt::format("{}{}={}", url.find('?') == std::string::npos ? '?' : '&', name, escaped.get());
  }
  return url;
}

Connection::Connection(const NetworkOptions& network, const std::string& contact)
    : curl_(curl_easy_init(), curl_easy_cleanup), timeout_(network.timeout) {
  CURL* curl = curl_.get();
  const std::string agent = contact.empty() ? "roomlab" : fmt::format("roomlab ({})", contact);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, agent.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 8L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, milliseconds(timeout_));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
}

Reply Connection::get(const std::string& url, std::size_t max_bytes) {
  curl_easy_setopt(curl_.get(), CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl_.get(), CURLOPT_TIMEOUT_MS, milliseconds(timeout_));
  Reply reply;
  reply.retry_after = perform(url, [&](std::string_view piece, std::int64_t announced) {
    if (reply.body.size() + piece.size() > max_bytes || std::cmp_greater(announced, max_bytes)) {
      throw Refused(fmt::format("it is larger than {} bytes", max_bytes));
    }
    reply.body += piece;
  });
  return reply;
}

void Connection::stream(const std::string& url, std::int64_t offset, const Sink& sink) {
  // A large file may take any time, so long as it keeps coming.
  constexpr long kSlowestBytesPerSecond = 100;
  curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_LIMIT, kSlowestBytesPerSecond);
  curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_TIME, static_cast<long>(std::ceil(timeout_)));
  curl_easy_setopt(curl_.get(), CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(offset));
  perform(url, sink);
}

double Connection::perform(const std::string& url, const Sink& sink) {
  CURL* curl = curl_.get();
  Transfer transfer{curl, sink};
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  const CURLcode code = is_web_address(url) ? curl_easy_perform(curl) : CURLE_UNSUPPORTED_PROTOCOL;
  if (transfer.failure) std::rethrow_exception(transfer.failure);
  const auto retry_after = static_cast<double>(curl_info<curl_off_t>(curl, CURLINFO_RETRY_AFTER));
  throw_unless_done(code,
                    code == CURLE_UNSUPPORTED_PROTOCOL ? 0 : curl_info<long>(curl, CURLINFO_RESPONSE_CODE),
                    retry_after);
  return retry_after;
}

}  // namespace roomlab::harvest
