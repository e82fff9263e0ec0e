#include "backends/sdl/frame_snapper.hpp"

#include <algorithm>
#include <cmath>

namespace gmr {

double FrameSnapper::snap(double measured, double period) {
  if (period <= 0) {
    owed_ = 0;
    return measured;
  }
  // A frame counts for several periods only if it is close to that, as when it has missed a vsync.
  const double periods = std::round(measured / period);
  const bool missed_vsync = periods > 1 && std::abs(measured / period - periods) < 0.15;
  const double snapped = missed_vsync ? periods * period : period;
  // What was owed under a longer period is forgiven, or this frame's time could be negative.
  const double owed = std::clamp(owed_, -period, period) + measured - snapped;
  owed_ = std::clamp(owed, -period, period);
  return std::max(0.0, snapped + (owed - owed_));
}

}  // namespace gmr
