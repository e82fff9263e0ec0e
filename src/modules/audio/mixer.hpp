#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "modules/audio/sources.hpp"

namespace gmr::audio {

class Music;
class Playable;
class Sound;

// How one playing of a Sound differs from the Sound's own settings.
struct Variation {
  double volume = 1;  // a factor
  double pitch = 1;   // a factor
  std::optional<double> pan;
};

// One playing of a Sound or of Music.
struct Voice {
  struct Gain {
    float left = 0;
    float right = 0;
  };

  const Sound* sound = nullptr;
  Variation variation;
  double position = 0;  // in the source's frames
  bool paused = false;
  // What it was last heard at. A change glides from there, since a jump would click.
  std::optional<Gain> gain;
  // From 0 to 1. It rises after a start in the middle of a wave, which would click too.
  float fade = 1;
};

// Adds up what plays. The device's thread calls `mix`, a second thread `decode_ahead`, and the
// game's thread all else, Sound and Music included. They share one lock, without which the game's
// thread may read only what it alone writes. No file is read or decoded under that lock.
class Mixer {
 public:
  static constexpr int rate = 48'000;
  // One more takes the place of the oldest.
  static constexpr std::size_t max_voices = 64;
  // The length of the fade at a stop, a pause, a resume or a seek: about 5 ms.
  static constexpr std::size_t ramp_frames = 256;

  Mixer() { voices_.reserve(max_voices); }

  // Fills `out` with pairs of left and right, from -1 to 1.
  void mix(std::span<float> out);
  // Fills the music's buffer. Music waits, in silence, whenever `mix` finds that empty.
  void decode_ahead();
  // Moves everything on as `mix` would, without the work.
  void skip(double seconds);

  double master_volume() const { return master_volume_; }
  double music_volume() const { return music_volume_; }
  double sound_volume() const { return sound_volume_; }
  void set_master_volume(double volume) { set(master_volume_, volume, 0, 1); }
  void set_music_volume(double volume) { set(music_volume_, volume, 0, 1); }
  void set_sound_volume(double volume) { set(sound_volume_, volume, 0, 1); }

 private:
  friend Music;
  friend Playable;
  friend Sound;

  void set(double& setting, double value, double low, double high);
  // The callers of these hold the lock.
  void mix_block(std::span<float> out);
  void add_sound(std::span<float> out, Voice& voice, float fade_step);
  // Returns false, and adds nothing, if the frames are not yet decoded.
  bool add_music(std::span<float> out, float fade_step);
  void move_buffer_to_music();
  // Mixes the voice's next moments, fading, into `tail_`. It can then be stopped, moved or freed at
  // once, and fades in if it goes on.
  void fade_out(Voice& voice);
  void advance_sounds(double seconds);
  void advance_music(double seconds);

  // Held while a Music's stream is read, replaced or freed. Take it before the other.
  std::mutex decoding_mutex_;
  mutable std::mutex mutex_;
  std::vector<Voice> voices_;  // of sounds, oldest first
  Music* music_ = nullptr;     // playing or paused
  StreamBuffer music_buffer_;
  std::array<float, 2 * ramp_frames> tail_{};  // the start of what `mix` gives next
  double master_volume_ = 1;
  double music_volume_ = 1;
  double sound_volume_ = 1;
};

}  // namespace gmr::audio
