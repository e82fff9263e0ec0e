#include "modules/animation/timer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "modules/animation/timing.hpp"

namespace gmr {

Timer::Timer(double seconds, bool repeats, const ScriptValue& block)
    : remaining_(not_negative(seconds, "seconds")),
      period_(repeats ? positive(seconds, "seconds") : 0),
      slack_(std::min(time_slack, seconds / 2)),
      block_(block) {}

void Timer::advance(double dt) {
  remaining_ =
      repeats() ? std::max(remaining_ - dt, -period_ * (most_catching_up - 1)) : remaining_ - dt;
}

std::optional<double> Timer::take_ring() {
  if (remaining_ > slack_ || !runs()) return std::nullopt;
  // One of no length has no moment of its own, and counts as due at the end of the frame.
  const double overshoot = slack_ > 0 ? -remaining_ : 0;
  remaining_ += period_;
  if (!repeats()) end();
  return overshoot;
}

void Timer::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(block_);
}

}  // namespace gmr
