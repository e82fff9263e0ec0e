#pragma once

#include <cstdint>

namespace gmr {

// Game time. It is told how long each frame took, and never reads a real clock.
class Clock {
 public:
  void begin_frame(double real_seconds);
  // True as often as a fixed step is due in this frame.
  bool take_fixed_step();

  // This frame's seconds, capped and then scaled.
  double delta() const { return delta_; }
  double elapsed() const { return elapsed_; }
  // This frame's seconds, capped but not scaled.
  double unscaled_delta() const { return unscaled_delta_; }
  // How far game time is through the fixed step that has yet to run, from 0 to 1.
  double fixed_progress() const;
  // This frame's seconds as they were given.
  double real_delta() const { return real_delta_; }
  std::int64_t frame() const { return frame_; }
  int fps() const;

  double scale() const { return scale_; }
  void set_scale(double scale);
  double max_delta() const { return max_delta_; }
  void set_max_delta(double seconds);
  double fixed_step() const { return fixed_step_; }
  void set_fixed_step(double seconds);

  // Frames a second, or one of these two.
  static constexpr int uncapped = 0;
  static constexpr int follow_display = -1;
  int target_fps() const { return target_fps_; }
  void set_target_fps(int fps);

 private:
  double delta_ = 0;
  double unscaled_delta_ = 0;
  double real_delta_ = 0;
  double average_real_delta_ = 1.0 / 60;
  double elapsed_ = 0;
  double unstepped_ = 0;
  std::int64_t frame_ = 0;
  double scale_ = 1;
  double max_delta_ = 0.05;
  double fixed_step_ = 1.0 / 60;
  int target_fps_ = follow_display;
};

}  // namespace gmr
