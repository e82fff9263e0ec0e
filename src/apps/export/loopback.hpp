#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace gmr {

// A TCP socket that only this machine can reach, over Berkeley sockets or Winsock.
class LoopbackSocket {
 public:
  // Port 0 takes any free one. If the port is taken, it throws and names the option that chose it.
  static LoopbackSocket listen_on(int port, std::string_view option);

  LoopbackSocket(LoopbackSocket&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  ~LoopbackSocket();

  int port() const;
  // Waits for the next connection, which gives up on a peer that stays silent for long.
  LoopbackSocket accept_next() const;
  // Lets the peer of a connection stay silent for good, and has short messages sent at once.
  void make_interactive() const;
  // Appends what has arrived, and returns false once nothing more will.
  bool receive(std::string& out) const;
  // Stops early if the peer has gone.
  void send_all(std::string_view bytes) const;

 private:
  explicit LoopbackSocket(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
};

}  // namespace gmr
