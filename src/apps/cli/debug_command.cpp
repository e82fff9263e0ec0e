#include "apps/cli/debug_command.hpp"

#include <thread>

#include "apps/export/loopback.hpp"

namespace gmr::cli {
namespace {

// The thread that accepts connections ends with the process.
std::shared_ptr<debugger::Inbox> listen_on(int port) {
  auto inbox = std::make_shared<debugger::Inbox>();
  LoopbackSocket listener = LoopbackSocket::listen_on(port, "--debug");
  Log().warn(text("Listening for a debugger at 127.0.0.1:", listener.port()));
  std::thread([inbox, listener = std::move(listener)] {
    while (true) {
      const auto socket = std::make_shared<LoopbackSocket>(listener.accept_next());
      socket->make_interactive();
      inbox->read_from({[socket](std::string& out) { return socket->receive(out); },
                        [socket](std::string_view bytes) { socket->send_all(bytes); }});
    }
  }).detach();
  return inbox;
}

}  // namespace

int run_session(Host& host, SessionDef def, const DebugOptions& debug) {
  if (debug.driver) return debug.driver(host, std::move(def));
  if (!debug.port) return Session(host, std::move(def)).run();
  return debugger::run_attachable(host, std::move(def), listen_on(*debug.port), debug.waits);
}

}  // namespace gmr::cli
