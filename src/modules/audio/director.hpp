#pragma once

#include "modules/audio/voice.hpp"

namespace gmr::audio {

// Knows all that plays, moves it on by frame time, and passes it to the Mixer at the end of each
// frame. It is on the game's thread alone, and outlives every Sound, Music and Voice.
class Director : public Traceable {
 public:
  // One more of a kind takes the place of the oldest of that kind. Those whose scene waits do not
  // count, or else the collector could decide which is stolen.
  static constexpr std::size_t max_one_shots = 64;
  static constexpr std::size_t max_loops = 256;

  // A voice that has just been started as a running thing.
  void add(Voice& voice);
  // One that is no running thing. It is heard at once, even if the frame goes on for long.
  void add(std::unique_ptr<Voice> voice);
  void remove(const Voice& voice) { std::erase(voices_, &voice); }
  std::vector<Voice*> voices_of(const Sound& sound) const;
  bool needs_listener() const;

  void begin_frame();
  // `audible` says whether a device is taking sound from the mixer.
  void end_frame(double real_seconds, const Listener& listener, bool audible);
  bool audible() const { return audible_; }
  // The device has gone. If it comes back, each playing goes on from the point that it has reached.
  void fall_silent();

  double music_volume() const { return music_volume_; }
  double sound_volume() const { return sound_volume_; }
  void set_music_volume(double volume) { music_volume_ = clamp_unit(volume); }
  void set_sound_volume(double volume) { sound_volume_ = clamp_unit(volume); }

  void trace(Tracer& tracer) const override;

  Mixer mixer;
  Music* track = nullptr;  // playing or paused

 private:
  void free_ended();

  std::vector<Voice*> voices_;  // that have not ended, oldest first
  std::vector<std::unique_ptr<Voice>> owned_;
  std::array<double, 2> last_frames_{};  // in seconds
  double music_volume_ = 1;
  double sound_volume_ = 1;
  bool audible_ = false;
};

}  // namespace gmr::audio
