#include "apps/export/loopback.hpp"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

#include "base/error.hpp"

namespace gmr {
namespace {

#ifdef _WIN32
constexpr int address_option = SO_EXCLUSIVEADDRUSE;
constexpr DWORD patience = 30'000;

void start_network() {
  WSADATA details;
  WSAStartup(MAKEWORD(2, 2), &details);
}
int last_error() { return WSAGetLastError(); }
void close_socket(std::intptr_t handle) { closesocket(handle); }
#else
constexpr int address_option = SO_REUSEADDR;  // lets a server start again at once
constexpr timeval patience{.tv_sec = 30, .tv_usec = 0};

void start_network() { std::signal(SIGPIPE, SIG_IGN); }
int last_error() { return errno; }
void close_socket(std::intptr_t handle) { close(handle); }
#endif

template <class Value>
void set_option(std::intptr_t handle, int option, const Value& value) {
  setsockopt(handle, SOL_SOCKET, option, reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

LoopbackSocket LoopbackSocket::listen_on(int port, std::string_view option) {
  start_network();
  LoopbackSocket listener(socket(AF_INET, SOCK_STREAM, 0));
  set_option(listener.handle_, address_option, 1);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (bind(listener.handle_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.handle_, SOMAXCONN) != 0) {
    fail(Fault::file, "cannot serve on port ", port, " (",
         std::system_category().message(last_error()), "): choose another with ", option);
  }
  return listener;
}

LoopbackSocket::~LoopbackSocket() {
  if (handle_ != -1) close_socket(handle_);
}

int LoopbackSocket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(handle_, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

LoopbackSocket LoopbackSocket::accept_next() const {
  while (true) {
    LoopbackSocket connection(accept(handle_, nullptr, nullptr));
    if (connection.handle_ != -1) {
      set_option(connection.handle_, SO_RCVTIMEO, patience);
      set_option(connection.handle_, SO_SNDTIMEO, patience);
      return connection;
    }
    // Out of descriptors, most likely, until an idle connection ends.
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

void LoopbackSocket::make_interactive() const {
  set_option(handle_, SO_RCVTIMEO, decltype(patience){});
  const int on = 1;
  setsockopt(handle_, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
}

bool LoopbackSocket::receive(std::string& out) const {
  char buffer[4096];
  const auto count = recv(handle_, buffer, sizeof buffer, 0);
  if (count > 0) out.append(buffer, count);
  return count > 0;
}

void LoopbackSocket::send_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = send(handle_, bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 20), 0);
    if (count <= 0) return;
    bytes.remove_prefix(count);
  }
}

}  // namespace gmr
