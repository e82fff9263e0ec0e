#include "backends/sdl/frame_pacer.hpp"

#include <SDL3/SDL_timer.h>

#include <algorithm>

#include "base/clock.hpp"
#include "base/real_time.hpp"

namespace gmr {

void FramePacer::wait(Window& window, int target_fps) {
  const double refresh = window.refresh_rate();
  const bool follows = target_fps == Clock::follow_display;
  window.set_vsync(follows || (target_fps != Clock::uncapped && target_fps <= refresh + 1));
  if (target_fps == Clock::uncapped) return;

  // A driver may accept vsync and not do it. A deadline a little ahead of the display never gets in
  // the way of a vsync that works, and stands in for one that does not.
  const double rate = !follows ? target_fps : (refresh > 0 ? refresh * 1.01 : 60);
  const double now = real_time();
  deadline_ = std::clamp(deadline_ + 1 / rate, now - 1 / rate, now + 1 / rate);
  if (deadline_ > now) SDL_DelayNS(static_cast<Uint64>((deadline_ - now) * 1e9));
}

}  // namespace gmr
