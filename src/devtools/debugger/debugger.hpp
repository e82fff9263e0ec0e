// The debugger, which speaks the Debug Adapter Protocol. docs/guides/debugging.md says what it
// does.
#pragma once

#include "devtools/debugger/inbox.hpp"
#include "engine/session.hpp"

namespace gmr::debugger {

// Runs a session to its end under the debugger, and returns its exit status.
using Driver = std::function<int(Host&, SessionDef)>;
// Is given the arguments of `gmr run`. It throws if they are wrong, and else gives a function that
// runs the game with that driver and returns the exit status.
using Launcher = std::function<std::function<int()>(std::vector<std::string>, Driver)>;

// Serves one client on standard input and output, and runs the game that it launches.
int serve_on_standard_streams(const Launcher& launcher);

// Runs a game that the inbox's clients may attach to, one at a time. With `waits`, it starts only
// when the first has set its breakpoints.
int run_attachable(Host& host, SessionDef def, std::shared_ptr<Inbox> inbox, bool waits);

}  // namespace gmr::debugger
