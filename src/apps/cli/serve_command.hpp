#pragma once

#include <string>

namespace gmr::cli {

// Exports the game for the web and serves it to this machine until the process ends. Returns the
// exit status if the game cannot be exported, and throws for a wrong call.
int serve_game(const std::string& path, int port);

}  // namespace gmr::cli
