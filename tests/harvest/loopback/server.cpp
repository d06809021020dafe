#include "server.hpp"

#include <httplib.h>

#include <cstdlib>

namespace roomlab::testing {

Loopback::Loopback(std::function<Response(const Request&)> handler)
    : server_(std::make_unique<httplib::Server>()) {
  setenv("no_proxy", "127.0.0.1", 1);
  server_->set_tcp_nodelay(true);
  server_->set_keep_alive_timeout(1);
  server_->Get(".*", [handler = std::move(handler)](const httplib::Request& request,
                                                    httplib::Response& response) {
    const Response answer = handler({request.path, request.params, request.get_header_value("User-Agent"),
                                     request.get_header_value("Range")});
    // httplib cuts out the range that was asked for, unless the request no longer has one.
    if (!answer.resumes || answer.status != 200) const_cast<httplib::Request&>(request).ranges.clear();
    response.status = request.ranges.empty() ? answer.status : 206;
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    if (answer.body.empty()) return;
    response.set_content_provider(answer.body.size(), "application/octet-stream",
                                  [answer](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                    sink.write(&answer.body[offset], std::min(length, answer.cut_after));
                                    return length <= answer.cut_after;
                                  });
  });
  port_ = server_->bind_to_any_port("127.0.0.1");
  setenv("https_proxy", url("").c_str(),
         1);  // A test that forgets an endpoint must not reach the live service.
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();
}

Loopback::~Loopback() {
  server_->stop();
  thread_.join();
}

}  // namespace roomlab::testing
