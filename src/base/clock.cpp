#include "base/clock.hpp"

#include <cmath>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr double max_scale = 1000;
constexpr double min_fixed_step = 0.0001;
// Time beyond this many fixed steps is dropped, so that a slow frame cannot cause a slower one.
constexpr double max_fixed_steps = 1000;

}  // namespace

void Clock::begin_frame(double real_seconds) {
  ++frame_;
  real_delta_ = real_seconds;
  average_real_delta_ += (real_seconds - average_real_delta_) * (frame_ == 1 ? 1 : 0.1);
  unscaled_delta_ = std::fmin(real_seconds, max_delta_);
  delta_ = unscaled_delta_ * scale_;
  elapsed_ += delta_;
  unstepped_ = std::fmin(unstepped_ + delta_, fixed_step_ * max_fixed_steps);
}

bool Clock::take_fixed_step() {
  // Without the tolerance, rounding would turn one step a frame into none and then two.
  if (unstepped_ < fixed_step_ * (1 - 1e-6)) return false;
  unstepped_ -= fixed_step_;
  return true;
}

double Clock::fixed_progress() const {
  return std::fmin(std::fmax(unstepped_ / fixed_step_, 0), 1);
}

int Clock::fps() const {
  return static_cast<int>(std::lround(1 / std::fmax(average_real_delta_, 1e-6)));
}

void Clock::set_scale(double scale) {
  if (scale > max_scale) fail(Fault::range, "the time scale is over the limit of ", max_scale);
  scale_ = not_negative(scale, "the time scale");
}

void Clock::set_max_delta(double seconds) { max_delta_ = positive(seconds, "max_delta"); }

void Clock::set_fixed_step(double seconds) {
  if (positive(seconds, "fixed_step") < min_fixed_step) {
    fail(Fault::range, "fixed_step is under the limit of 0.0001 seconds");
  }
  fixed_step_ = seconds;
}

void Clock::set_target_fps(int fps) {
  not_negative(fps, "the frame rate");
  target_fps_ = fps;
}

}  // namespace gmr
