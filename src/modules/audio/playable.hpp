#pragma once

#include "modules/audio/bus.hpp"
#include "modules/audio/playback.hpp"

namespace gmr::audio {

class Director;

inline double clamp_unit(double value) { return std::clamp(value, 0.0, 1.0); }
inline double clamp_pitch(double pitch) { return std::clamp(pitch, 0.1, 10.0); }

// What Sound and Music share. Settings are clamped, and apply to what is already playing too.
class Playable : public Managed {
 public:
  // A sound that was made from samples has none.
  const std::optional<std::string>& path() const { return path_; }
  const Source& source() const { return source_; }
  // In seconds.
  double length() const { return source_.seconds(); }

  double volume() const { return volume_; }
  double pitch() const { return pitch_; }
  // 0 is left, and 1 is right.
  double pan() const { return pan_; }
  Bus& bus() const { return *bus_; }
  void set_volume(double volume) { volume_ = clamp_unit(volume); }
  void set_pitch(double pitch) { pitch_ = clamp_pitch(pitch); }
  void set_pan(double pan) { pan_ = clamp_unit(pan); }
  virtual void set_bus(Bus& bus) { bus_ = &bus; }

  void trace(Tracer& tracer) const override { tracer.mark(bus_); }

 protected:
  Playable(Director& director, Bus& bus, Source source, std::optional<std::string> path)
      : director_(director), source_(std::move(source)), path_(std::move(path)), bus_(&bus) {}

  Director& director_;
  Source source_;

 private:
  std::optional<std::string> path_;
  Ref<Bus> bus_;
  double volume_ = 1;
  double pitch_ = 1;
  double pan_ = 0.5;
};

// How one playing of a Sound differs from the Sound's own settings.
struct Variation {
  double volume = 1;  // a factor
  double pitch = 1;   // a factor
  std::optional<double> pan;
  Bus* bus = nullptr;
};

// Plays any number of times at once. `stop`, `pause` and `resume` apply to all of its voices.
class Sound final : public Playable {
 public:
  Sound(Director& director, Bus& bus, const Files& files, const std::string& path);
  Sound(Director& director, Bus& bus, Samples samples);

  // Starts a voice that belongs to no scene.
  void play(const Variation& variation = {});
  void stop(double fade = 0);
  void pause();
  void resume();
  bool playing() const;
  // Reads the file again, and goes on from the same moment. If that throws, nothing has changed.
  void reload(const Files& files);

  std::size_t weight() const override { return source_.samples->frames.size() * sizeof(Frame); }
};

// A track, of which one plays at a time. Times are in seconds.
class Music final : public Playable {
 public:
  Music(Director& director, Bus& bus, const Files& files, const std::string& path);
  ~Music() override;

  // Goes on from `position`, and stops any other track, which is heard for `crossfade` more.
  void play(double crossfade = 0);
  // Also rewinds. It counts as stopped while it fades.
  void stop(double fade = 0) { stop(fade, Fade::Curve::straight); }
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  bool playing() const;
  double position() const { return playback_.position(); }
  void seek(double seconds) { playback_.seek(std::clamp(seconds, 0.0, length())); }
  // Reads the file again, and goes on from the same moment. If that throws, nothing has changed.
  void reload(const Files& files);

  bool loop() const { return loop_; }
  void set_loop(bool loop) { loop_ = loop; }
  // Where a loop goes back to. It counts as 0 if a reload leaves it beyond the end.
  double loop_start() const { return loop_start_; }
  // Throws unless it is before the end.
  void set_loop_start(double seconds);
  void set_bus(Bus& bus) override;

 private:
  friend Director;

  void stop(double fade, Fade::Curve curve);
  void step(FrameTime time);

  Playback playback_;
  bool paused_ = false;
  bool loop_ = false;
  double loop_start_ = 0;
};

}  // namespace gmr::audio
