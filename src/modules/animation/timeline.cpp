#include "modules/animation/timeline.hpp"

#include <algorithm>

#include "modules/animation/timing.hpp"

namespace gmr {

Timeline::Backdate::Backdate(Timeline& timeline, const Timed& due, double overshoot)
    : timeline_(timeline) {
  const double frame = timeline.frame_seconds(due);
  timeline.backdated_share_ =
      overshoot > time_slack && frame > 0 ? std::min(overshoot / frame, 1.0) : 0;
}

void Timeline::note_start(Timed& thing, Stepper& stepper, bool takes_time) {
  const bool restarts = thing.started_in_ == clock_.frame();
  thing.started_in_ = clock_.frame();
  if (restarts)
    std::erase_if(behind_, [&](const Behind& earlier) { return earlier.thing == &thing; });
  // A chain of things that take no time would never end, so it makes one link a frame.
  if (backdated_share_ > 0 && takes_time) {
    behind_.push_back({&thing, &stepper, backdated_share_ * frame_seconds(thing)});
  }
}

void Timeline::catch_up() {
  const RunningThings::Hold hold(things_);
  for (int round = 0; !behind_.empty() && round < most_catching_up; ++round) {
    catching_up_.clear();
    catching_up_.swap(behind_);
    for (const auto& [thing, stepper, seconds] : catching_up_) {
      if (thing->runs()) stepper->advance(*thing, seconds);
    }
  }
  behind_.clear();
  catching_up_.clear();
}

void Timeline::trace(Tracer& tracer) const {
  for (const Behind& entry : behind_) tracer.mark(entry.thing);
  for (const Behind& entry : catching_up_) tracer.mark(entry.thing);
}

}  // namespace gmr
