#include "modules/audio/playback.hpp"

#include <algorithm>

namespace gmr::audio {
namespace {

// Sums of frame times fall a hair short of the whole that they add up to.
constexpr double rounding_seconds = 1e-8;
// A frame is given the time that the one before it took. So the first two times that a playing
// is given had mostly passed before it was heard, and a long wait in them must not count.
constexpr int early_frames = 2;
// How far what is heard may be behind the game, and still play to its end.
constexpr double max_lag_seconds = 0.75;

}  // namespace

Gain gain_of(double volume, double pan) {
  pan = std::clamp(pan, 0.0, 1.0);
  return {static_cast<float>(volume * std::min(1.0, 2 * (1 - pan))),
          static_cast<float>(volume * std::min(1.0, 2 * pan))};
}

void Playback::seek(double seconds) {
  cut();
  position_ = seconds;
  frames_run_ = 0;
}

void Playback::rewind() {
  seek(0);
  fade_ = {};
}

void Playback::fade_out(double seconds, Fade::Curve curve) {
  fade_.out(seconds, curve);
  if (channel_) mixer_.fade_out(*channel_, seconds, curve);
}

void Playback::send(const Source& source, std::size_t bus, const Controls& controls) {
  if (channel_ && controls != sent_ && !mixer_.set_controls(*channel_, controls)) cut();
  if (!channel_ && !controls.paused) {
    channel_ = std::make_shared<Channel>(source, bus, position_ * source.rate(), controls, fade_);
    mixer_.add(channel_);
  }
  sent_ = controls;
}

void Playback::begin_frame(bool paused) {
  if (frames_run_ == 0 && !paused) frames_run_ = early_frames;
}

bool Playback::advance(FrameTime time, const Source& source, const Controls& controls) {
  if (controls.paused) {
    frames_run_ = 0;
    return true;
  }
  frames_run_ = std::min(frames_run_, early_frames);
  const double seconds = frames_run_++ < early_frames ? time.steady : time.real;
  fade_.elapsed += seconds;
  position_ += seconds * controls.pitch;
  if (fade_.has_ended()) return false;

  const double length = source.seconds();
  if (position_ + rounding_seconds < length) return true;
  if (!controls.loop || !std::isfinite(position_)) return false;
  position_ = wrapped(std::max(position_, length), length,
                      static_cast<double>(controls.loop_start) / source.rate());
  return true;
}

void Playback::release(double fade, Fade::Curve curve) {
  if (!channel_) return;
  mixer_.fade_out(*channel_, fade, curve);
  mixer_.release(*channel_, fade + max_lag_seconds);
  channel_.reset();
}

void Playback::play_out() {
  if (!channel_) return;
  mixer_.release(*channel_, max_lag_seconds);
  channel_.reset();
}

}  // namespace gmr::audio
