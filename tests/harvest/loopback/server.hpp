#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <thread>

namespace httplib {
class Server;
}

namespace roomlab::testing {

struct Request {
  std::string path;
  std::multimap<std::string, std::string> parameters;
  std::string agent;
  std::string range;

  /// Empty if it was not given.
  std::string operator[](const std::string& name) const {
    const auto found = parameters.find(name);
    return found == parameters.end() ? "" : found->second;
  }
};

struct Response {
  std::string body{};
  int status = 200;
  std::map<std::string, std::string> headers{};
  std::size_t cut_after = std::string::npos;  ///< The connection drops after this many bytes of the body.
  bool resumes = true;                        ///< Whether a range is honoured.
};

/// A web server on a free port of 127.0.0.1. The handler is called from several threads.
class Loopback {
 public:
  explicit Loopback(std::function<Response(const Request&)> handler);
  ~Loopback();

  std::string url(const std::string& path) const {
    return "http://127.0.0.1:" + std::to_string(port_) + path;
  }

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
  std::thread thread_;
};

}  // namespace roomlab::testing
