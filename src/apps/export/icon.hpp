#pragma once

#include "engine/game_info.hpp"

namespace gmr {

// The game's icon, centred in a square of `side` pixels. A game with none gets a cut ruby.
Image square_icon(const GameInfo& info, int side);

}  // namespace gmr
