#include "modules/sequences/sequence.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "modules/animation/timing.hpp"

namespace gmr {

void Sequence::stop_waiting() {
  wait_ = Wait::none;
  watched_ = nullptr;
  unwatched_.clear();
}

void Sequence::wait_seconds(double seconds) {
  remaining_ = not_negative(seconds, "the seconds to wait");
  slack_ = std::min(time_slack, seconds / 2);
  wait_ = Wait::seconds;
}

bool Sequence::wait_for(std::span<Running* const> things, const Timeline& timeline) {
  stop_waiting();
  for (Running* thing : things) {
    if (thing == nullptr) continue;
    // Tweens are stepped to the frame's end first, so one may have ended later than "now".
    const bool ends_later = timeline.share_after(*thing).value_or(1) < timeline.backdated_share();
    if (thing->live() || ends_later) unwatched_.emplace_back(thing);
  }
  if (unwatched_.empty()) return false;
  watched_ = unwatched_.back();
  unwatched_.pop_back();
  wait_ = Wait::things;
  return true;
}

std::optional<double> Sequence::watch_next(const Timeline& timeline) {
  double share = timeline.share_after(*watched_).value_or(0);
  while (!unwatched_.empty()) {
    watched_ = unwatched_.back();
    unwatched_.pop_back();
    if (watched_->live()) return std::nullopt;
    share = std::min(share, timeline.share_after(*watched_).value_or(1));
  }
  return share;
}

void Sequence::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(watched_);
  for (const auto& thing : unwatched_) tracer.mark(thing);
}

}  // namespace gmr
