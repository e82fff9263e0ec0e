#pragma once

#include "devtools/debugger/debugger.hpp"

namespace gmr::cli {

// How a debugger comes to a run of the game, if one does.
struct DebugOptions {
  // For `gmr run --debug`.
  std::optional<int> port;
  bool waits = false;
  // For `gmr debug`.
  debugger::Driver driver;
};

// Runs a session to its end, and returns the exit status.
int run_session(Host& host, SessionDef def, const DebugOptions& debug);

}  // namespace gmr::cli
