#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "modules/animation/timeline.hpp"

namespace gmr {

// Knows what a paused script is waiting for. The script itself is a Fiber, in sequence.rb.
class Sequence : public Timed {
 public:
  enum class Wait : std::uint8_t { none, seconds, frame, things };
  // It is `none` while the script runs.
  Wait wait() const { return wait_; }
  void stop_waiting();

  // Throws for a negative time.
  void wait_seconds(double seconds);
  void wait_frame() { wait_ = Wait::frame; }
  // Returns false, and does not wait, if they have all ended by the timeline's present moment.
  // Nulls are left out.
  bool wait_for(std::span<Running* const> things, const Timeline& timeline);

  // Counts a wait for seconds down. Once that is over, gives the seconds since.
  std::optional<double> count_down(double dt) {
    remaining_ -= dt;
    if (remaining_ > slack_) return std::nullopt;
    // A wait of no length has no moment of its own, and counts as over at the end of the frame.
    return slack_ > 0 ? -remaining_ : 0;
  }
  // Once all that it awaits has ended, gives the share of this frame that came after.
  std::optional<double> check_awaited(const Timeline& timeline) {
    return watched_->live() ? std::nullopt : watch_next(timeline);
  }

  void trace(Tracer& tracer) const override;

  // For RunningList's prefetching.
  static constexpr std::size_t hot_bytes = 224;
  void prefetch_parts() const {
    if (watched_ != nullptr) prefetch(watched_.get(), 64);
  }

 private:
  std::optional<double> watch_next(const Timeline& timeline);

  Wait wait_ = Wait::none;
  double remaining_ = 0;
  double slack_ = 0;
  // A frame looks at one awaited thing, however many there are.
  Ref<Running> watched_;
  std::vector<Ref<Running>> unwatched_;
};

}  // namespace gmr
