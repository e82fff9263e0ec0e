#pragma once

#include "base/math/vec2.hpp"

namespace gmr::rigid {

// What one step runs under. Times are in seconds.
struct StepTiming {
  double dt = 0;
  Vec2 gravity;
  // How much of the game's `update` has run since the last step. It is 0 for a frame's later steps.
  double updated_for = 0;
  // When the step starts, from the time that the last `update` brought the game to.
  double start = 0;
  // How far the bodies that are shown are behind the clock.
  double lag = 0;
};

}  // namespace gmr::rigid
