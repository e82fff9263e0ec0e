#pragma once

#include "script/debugging/traps.hpp"

namespace gmr::debugging {

enum class Fate : std::uint8_t {
  // The engine's Ruby rescues it before it reaches a frame of the game.
  unseen,
  rescued,
  uncaught,
};

// What will become of an error that is being raised, by the `rescue` clauses that are waiting. It
// runs no Ruby, so a clause that names anything but constants is taken to rescue it.
Fate foresee(mrb_state* mrb, const Traps& traps, mrb_value error);

}  // namespace gmr::debugging
