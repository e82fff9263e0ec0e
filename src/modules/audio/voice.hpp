#pragma once

#include "lifetime/running.hpp"
#include "modules/audio/playable.hpp"
#include "modules/transform/transform.hpp"

namespace gmr::audio {

// Where placed voices are heard from, in the world.
struct Listener {
  Vec2 position;
  Vec2 right{1, 0};  // the unit vector that points to the right of the screen
  double range = 1;  // of a voice that has none of its own
};

// A transform to follow, or else a fixed point.
struct Place {
  Ref<Transform> transform;
  Vec2 point;

  Vec2 position() const { return transform != nullptr ? transform->world_position() : point; }
};

struct VoiceDef : Variation {
  bool loop = false;
  double fade = 0;
  std::optional<Place> place;
  std::optional<double> range;  // positive
};

// One playing of a Sound. It is a running thing that ends when the playing does. Those that
// Sound::play makes are never started as running things, and the Director owns them.
class Voice final : public Running {
 public:
  Voice(Director& director, Sound& sound, const VoiceDef& def);
  Voice(Director& director, Sound& sound, const Variation& variation);
  ~Voice() override;

  Sound& sound() const { return *sound_; }
  bool loop() const { return loop_; }
  bool placed() const { return place_.has_value(); }
  double volume() const { return volume_; }
  double pitch() const { return pitch_; }
  double pan() const { return pan_.value_or(sound_->pan()); }
  void set_volume(double volume) { volume_ = clamp_unit(volume); }
  void set_pitch(double pitch) { pitch_ = clamp_pitch(pitch); }
  void set_pan(double pan) { pan_ = clamp_unit(pan); }

  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  // It plays on through the fade. One that is not playing ends at once.
  void stop(double fade = 0);
  bool playing() const { return !ended_ && !paused_ && !waits(); }
  bool ended() const { return ended_; }
  // Whether its scene is not running. The collector may free it then, with that scene.
  bool waits() const { return !from_play_ && !runs(); }
  void source_changed();

  void trace(Tracer& tracer) const override;

 private:
  friend Director;

  void on_end() override;
  Controls controls(const Listener& listener) const;
  void send(const Controls& controls) { playback_.send(sound_->source(), bus_, controls); }
  void step(FrameTime time, const Listener& listener);

  Director& director_;
  Ref<Sound> sound_;
  Playback playback_;
  std::size_t bus_;
  double volume_;
  double pitch_;
  std::optional<double> pan_;
  std::optional<Place> place_;
  std::optional<double> range_;
  bool loop_ = false;
  bool from_play_ = true;
  bool paused_ = false;
  bool ended_ = false;
};

}  // namespace gmr::audio
