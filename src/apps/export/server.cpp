#include "apps/export/server.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <memory>
#include <mutex>
#include <sstream>
#include <thread>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t longest_request = 64 * 1024;
constexpr std::string_view plain_text = "text/plain; charset=utf-8";

struct Request {
  std::string method;
  std::string path;
  std::string host;  // without its port
};

struct Response {
  std::string_view status;
  std::string body;
  std::string_view type = plain_text;
};

Request parse(const std::string& head) {
  Request request;
  std::istringstream lines(head);
  lines >> request.method >> request.path;
  request.path = request.path.substr(0, request.path.find('?'));
  for (std::string line; std::getline(lines, line);) {
    for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (line.starts_with("host:")) std::istringstream(line.substr(5)) >> request.host;
  }
  request.host = request.host.substr(0, request.host.find(':'));
  return request;
}

std::string_view type_of(std::string_view path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".wasm")) return "application/wasm";
  if (path.ends_with(".png")) return "image/png";
  return path.ends_with(".txt") ? plain_text : "application/octet-stream";
}

class Site {
 public:
  Site(Bundle first, const std::function<Bundle()>& rebuild)
      : files_(std::move(first)), rebuild_(rebuild) {}

  Response answer(const Request& request) {
    if (request.method != "GET" && request.method != "HEAD") {
      return {"501 Not Implemented", "Only GET and HEAD are served.\n"};
    }
    // Any other name is a foreign site's, pointed at this machine in order to read the game.
    if (request.host != "localhost" && request.host != "127.0.0.1" && !request.host.empty()) {
      return {"403 Forbidden", "Ask for this game at localhost or 127.0.0.1.\n"};
    }
    const std::string path = request.path == "/" ? "/index.html" : request.path;
    const std::lock_guard lock(mutex_);
    try {
      if (path == "/index.html") files_ = rebuild_();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      return {"500 Internal Server Error", text(error.what(), "\n")};
    }
    for (const BundleFile& file : files_) {
      if (path == "/" + file.path) return {"200 OK", file.bytes, type_of(path)};
    }
    return {"404 Not Found", "The export has no such file.\n"};
  }

 private:
  std::mutex mutex_;
  Bundle files_;
  const std::function<Bundle()>& rebuild_;
};

void converse(const LoopbackSocket& connection, Site& site) {
  std::string head;
  while (head.find("\r\n\r\n") == std::string::npos) {
    if (head.size() > longest_request || !connection.receive(head)) return;
  }
  const Request request = parse(head);
  const Response response = site.answer(request);
  connection.send_all(text("HTTP/1.1 ", response.status, "\r\nContent-Type: ", response.type,
                           "\r\nContent-Length: ", response.body.size(),
                           "\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n"));
  if (request.method != "HEAD") connection.send_all(response.body);
}

}  // namespace

void serve(const LoopbackSocket& listener, Bundle first, const std::function<Bundle()>& rebuild) {
  Site site(std::move(first), rebuild);
  // A thread for each, because browsers open connections ahead of need and leave them idle.
  while (true) std::thread(converse, listener.accept_next(), std::ref(site)).detach();
}

}  // namespace gmr
