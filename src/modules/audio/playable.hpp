#pragma once

#include "lifetime/managed.hpp"
#include "modules/audio/mixer.hpp"

namespace gmr::audio {

// What Sound and Music share. Settings are clamped, and apply to what is already playing too.
class Playable : public Managed {
 public:
  static constexpr double min_pitch = 0.1;
  static constexpr double max_pitch = 10;

  const std::string& path() const { return path_; }
  double volume() const { return volume_; }
  double pitch() const { return pitch_; }
  // 0 is left, and 1 is right.
  double pan() const { return pan_; }
  void set_volume(double volume) { mixer_.set(volume_, volume, 0, 1); }
  void set_pitch(double pitch) { mixer_.set(pitch_, pitch, min_pitch, max_pitch); }
  void set_pan(double pan) { mixer_.set(pan_, pan, 0, 1); }

 protected:
  Playable(Mixer& mixer, std::string path) : mixer_(mixer), path_(std::move(path)) {}

  Mixer& mixer_;

 private:
  std::string path_;
  double volume_ = 1;
  double pitch_ = 1;
  double pan_ = 0.5;
};

// Plays any number of times at once. `stop`, `pause` and `resume` apply to all of those.
class Sound final : public Playable {
 public:
  Sound(Mixer& mixer, const Files& files, const std::string& path)
      : Playable(mixer, path), samples_(files, path) {}
  ~Sound() override { stop(); }

  void play(const Variation& variation = {});
  void stop();
  void pause() { set_paused(true); }
  void resume() { set_paused(false); }
  bool playing() const;
  // In seconds.
  double length() const { return static_cast<double>(samples_.frames.size()) / samples_.rate; }
  // Reads the file again, and goes on from the same moment. If that throws, nothing has changed.
  void reload(const Files& files);

 private:
  friend Mixer;

  void set_paused(bool paused);

  Samples samples_;
};

// A track, of which one plays at a time. Times are in seconds.
class Music final : public Playable {
 public:
  Music(Mixer& mixer, const Files& files, const std::string& path)
      : Playable(mixer, path), stream_(files, path) {}
  ~Music() override;

  // Goes on from `position`, and stops any other track.
  void play();
  // Also rewinds.
  void stop();
  void pause() { set_paused(true); }
  void resume() { set_paused(false); }
  bool playing() const;
  bool loop() const { return loop_; }
  void set_loop(bool loop);
  double length() const { return static_cast<double>(stream_.length()) / stream_.rate(); }
  double position() const;
  void seek(double seconds);
  // Reads the file again, and goes on from the same moment. If that throws, nothing has changed.
  void reload(const Files& files);

 private:
  friend Mixer;

  void set_paused(bool paused);
  // The callers of these hold the lock.
  void fade_out();
  void rewind();

  Stream stream_;
  Voice voice_;
  bool loop_ = false;
};

}  // namespace gmr::audio
