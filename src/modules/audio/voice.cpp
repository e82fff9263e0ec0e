#include "modules/audio/voice.hpp"

#include "base/error.hpp"
#include "modules/audio/director.hpp"

namespace gmr::audio {

Voice::Voice(Director& director, Sound& sound, const Variation& variation)
    : director_(director),
      sound_(&sound),
      playback_(director.mixer),
      bus_((variation.bus != nullptr ? *variation.bus : sound.bus()).index()),
      volume_(variation.volume),
      pitch_(variation.pitch) {
  if (variation.pan) set_pan(*variation.pan);
}

Voice::Voice(Director& director, Sound& sound, const VoiceDef& def)
    : Voice(director, sound, static_cast<const Variation&>(def)) {
  set_volume(def.volume);
  set_pitch(def.pitch);
  playback_.fade_in(def.fade, Fade::Curve::straight);
  range_ = def.range;
  place_ = def.place;
  loop_ = def.loop;
  from_play_ = false;
}

Voice::~Voice() {
  if (!ended_) director_.remove(*this);
}

void Voice::stop(double fade) {
  if (not_negative(fade, "fade") > 0 && playing()) {
    playback_.fade_out(fade, Fade::Curve::straight);
  } else if (live()) {
    end();
  } else if (!ended_) {
    on_end();
  }
}

void Voice::on_end() {
  ended_ = true;
  playback_.cut();
  director_.remove(*this);
}

void Voice::source_changed() {
  const double position = playback_.position();
  const double length = sound_->length();
  playback_.seek(loop_ ? wrapped(position, length, 0) : std::min(position, length));
}

Controls Voice::controls(const Listener& listener) const {
  double volume = clamp_unit(sound_->volume() * volume_) * director_.sound_volume();
  double balance = pan();
  if (place_ && playing()) {
    const Vec2 offset = (place_->position() - listener.position) / range_.value_or(listener.range);
    const double distance = offset.length();
    // The test is false for NaN too, which a transform that has overflowed gives.
    volume = distance < 1 ? volume * (1 - distance) : 0;
    if (distance < 1) balance += offset.dot(listener.right) / 2;
  }
  return {gain_of(volume, balance), clamp_pitch(sound_->pitch() * pitch_), !playing(), loop_};
}

void Voice::step(FrameTime time, const Listener& listener) {
  const Controls now = controls(listener);
  if (director_.audible()) send(now);
  if (playback_.advance(time, sound_->source(), now)) return;
  playback_.play_out();
  stop();
}

void Voice::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(sound_);
  if (place_) tracer.mark(place_->transform);
}

}  // namespace gmr::audio
