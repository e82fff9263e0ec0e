#pragma once

#include "modules/audio/mixer.hpp"

namespace gmr::audio {

// The seconds of one frame.
struct FrameTime {
  double real = 0;
  // The same, less any sudden wait, such as for a level to load.
  double steady = 0;
};

// Panning turns the far side down and leaves the near side as it is.
Gain gain_of(double volume, double pan);

// How far one playing has come, as a game sees it. It moves by frame time alone, and so is the same
// with any device or none. While there is a device, a Channel follows it.
class Playback {
 public:
  explicit Playback(Mixer& mixer) : mixer_(mixer) {}
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback() { cut(); }

  // In seconds of the source.
  double position() const { return position_; }
  void seek(double seconds);
  void fade_in(double seconds, Fade::Curve curve) { fade_ = Fade::in(seconds, curve); }
  // It ends with the fade.
  void fade_out(double seconds, Fade::Curve curve);

  // Makes a Channel if there is none, and brings it up to date.
  void send(const Source& source, std::size_t bus, const Controls& controls);
  // Returns false once it has ended.
  bool advance(FrameTime time, const Source& source, const Controls& controls);
  // If it was started between two frames, all of the next frame's time counts.
  void begin_frame(bool paused);

  // Each lets go of the Channel, which then stops in one block, fades out, or plays to its end.
  void cut() { release(0, Fade::Curve::straight); }
  void release(double fade, Fade::Curve curve);
  void play_out();
  // Goes back to the start, with no fade.
  void rewind();

 private:
  Mixer& mixer_;
  std::shared_ptr<Channel> channel_;
  Controls sent_;
  Fade fade_;
  double position_ = 0;
  int frames_run_ = 0;  // since it started, resumed or moved, counted only as far as matters
};

}  // namespace gmr::audio
