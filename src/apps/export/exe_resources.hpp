#pragma once

#include <string>

#include "engine/game_info.hpp"

namespace gmr {

// Writes the game's icon and version into the Windows runtime. src/apps/player/player.rc keeps a
// fixed room for each, so nothing else in the program has to move.
void fill_exe_resources(std::string& program, const GameInfo& info);

}  // namespace gmr
