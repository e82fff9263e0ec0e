#pragma once

#include <optional>
#include <vector>

#include "base/clock.hpp"
#include "lifetime/running_things.hpp"

namespace gmr {

// A running thing that counts time: a timer, a tween, a clip or a sequence.
class Timed : public Running {
 public:
  // It ignores Time.scale.
  bool unscaled = false;

 private:
  friend class Timeline;

  bool takes_first_frame_ = false;
  bool is_behind_ = false;
  std::int64_t started_in_ = -1;  // the frame
  // The frame in which it was last due, and the share of that frame that came after.
  std::int64_t due_in_ = -1;
  double share_after_due_ = 0;
};

// Gives each Timed exactly the time since it started. A frame's `update` runs at the end of the
// time that the frame covers, so what it starts gets none of that time. What a callback starts
// begins at the moment when the callback was due, so that a chain does not drift.
class Timeline : public Traceable {
 public:
  // Advances things of one kind. It may call scripts.
  class Stepper {
   public:
    virtual void advance(Timed& thing, double seconds) = 0;

   protected:
    ~Stepper() = default;
  };

  // While one exists, what starts began `overshoot` seconds of `due`'s time before the frame's end.
  class Backdate {
   public:
    Backdate(Timeline& timeline, Timed& due, double overshoot);
    struct Share {
      double of_frame;
    };
    Backdate(Timeline& timeline, Timed& due, Share share);
    Backdate(const Backdate&) = delete;
    Backdate& operator=(const Backdate&) = delete;
    ~Backdate() { timeline_.backdated_share_ = 0; }

   private:
    Timeline& timeline_;
  };

  Timeline(const Clock& clock, RunningThings& things) : clock_(clock), things_(things) {}

  // Call it as a thing starts. One that `takes_time` has a duration or a delay.
  void note_start(Timed& thing, Stepper& stepper, bool takes_time = true);
  // Gives a thing that has just started all of this frame after all.
  void start_with_frame(Timed& thing) const { thing.takes_first_frame_ = backdated_share_ == 0; }
  // The time by which this frame advances a thing, before `catch_up`.
  double seconds_for(const Timed& thing) const {
    return thing.started_in_ == clock_.frame() && !thing.takes_first_frame_ ? 0
                                                                            : frame_seconds(thing);
  }
  std::int64_t frames_since_start(const Timed& thing) const {
    return clock_.frame() - thing.started_in_;
  }
  // If a thing was due in this frame, the share of the frame that came after.
  std::optional<double> share_after(const Running& thing) const;
  // The same for the callback that is running, or 0.
  double backdated_share() const { return backdated_share_; }
  double frame_seconds(const Timed& thing) const {
    return thing.unscaled ? clock_.unscaled_delta() : clock_.delta();
  }
  // Advances what callbacks have started in this frame, and what their callbacks start in turn.
  void catch_up();

  void trace(Tracer& tracer) const override;

 private:
  struct Behind {
    Ref<Timed> thing;
    Stepper* stepper;
    double seconds;
  };

  const Clock& clock_;
  RunningThings& things_;
  double backdated_share_ = 0;  // of this frame
  std::vector<Behind> behind_;
  std::vector<Behind> catching_up_;
};

}  // namespace gmr
