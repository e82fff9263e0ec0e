#include "modules/animation/timeline.hpp"

#include <algorithm>
#include <utility>

#include "modules/animation/timing.hpp"

namespace gmr {

namespace {

double share_of(double frame, double overshoot) {
  return overshoot > time_slack && frame > 0 ? std::min(overshoot / frame, 1.0) : 0;
}

}  // namespace

Timeline::Backdate::Backdate(Timeline& timeline, Timed& due, double overshoot)
    : Backdate(timeline, due, Share{share_of(timeline.frame_seconds(due), overshoot)}) {}

Timeline::Backdate::Backdate(Timeline& timeline, Timed& due, Share share) : timeline_(timeline) {
  timeline.backdated_share_ = due.share_after_due_ = share.of_frame;
  due.due_in_ = timeline.clock_.frame();
}

std::optional<double> Timeline::share_after(const Running& thing) const {
  const auto* timed = dynamic_cast<const Timed*>(&thing);
  if (timed == nullptr || timed->due_in_ != clock_.frame()) return std::nullopt;
  return timed->share_after_due_;
}

void Timeline::note_start(Timed& thing, Stepper& stepper, bool takes_time) {
  thing.started_in_ = clock_.frame();
  if (std::exchange(thing.is_behind_, false))
    std::erase_if(behind_, [&](const Behind& earlier) { return earlier.thing == &thing; });
  // A chain of things that take no time would never end, so it makes one link a frame.
  if (backdated_share_ > 0 && takes_time) {
    thing.is_behind_ = true;
    behind_.push_back({&thing, &stepper, backdated_share_ * frame_seconds(thing)});
  }
}

void Timeline::catch_up() {
  const RunningThings::Hold hold(things_);
  for (int round = 0; !behind_.empty() && round < most_catching_up; ++round) {
    catching_up_.clear();
    catching_up_.swap(behind_);
    for (const Behind& entry : catching_up_) entry.thing->is_behind_ = false;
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
