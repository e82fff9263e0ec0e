#pragma once

#include "base/function_ref.hpp"
#include "devtools/monkey/play.hpp"

namespace gmr::monkey {

// Plays from the start, and returns the frame of the error if it is the one being looked for.
using Replay = FunctionRef<std::optional<std::int64_t>(const Play&)>;

// Finds a play with fewer moves, and then fewer frames, that has the same error. It returns the
// best so far once `should_stop` says so.
Play shrink(Play play, Replay replay, FunctionRef<bool(const Play& best)> should_stop);

}  // namespace gmr::monkey
