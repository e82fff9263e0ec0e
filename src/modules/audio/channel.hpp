#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "modules/audio/block.hpp"
#include "modules/audio/sources.hpp"

namespace gmr::audio {

// A level on its way up to 1 or down to 0.
struct Fade {
  // Two tracks that cross at equal power keep their loudness, where straight lines would dip.
  enum class Curve : std::uint8_t { straight, equal_power };

  static Fade in(double seconds, Curve curve = Curve::straight) { return {0, 1, seconds, curve}; }
  // Goes down from the present level, unless it would reach 0 sooner as it is.
  void out(double duration, Curve shape = Curve::straight);
  double level() const;
  bool has_ended() const { return to == 0 && elapsed + 1e-9 >= seconds; }

  double from = 1;
  double to = 1;
  double seconds = 0;
  Curve curve = Curve::straight;
  double elapsed = 0;
};

struct Gain {
  float left = 0;
  float right = 0;

  friend bool operator==(Gain, Gain) = default;
};

// What the game may change while a Channel plays.
struct Controls {
  Gain gain;
  double pitch = 1;
  bool paused = false;
  bool loop = false;
  std::int64_t loop_start = 0;  // a frame of a stream

  friend bool operator==(const Controls&, const Controls&) = default;
};

// One source as it is heard, by the device's clock. No game can see its state. Once a Mixer has it,
// it is used only under that one's lock.
class Channel {
 public:
  // `position` is in the source's frames.
  Channel(Source source, std::size_t bus, double position, const Controls& controls, Fade fade);

  // Adds the next block to `out`, and returns false if it was silent.
  bool mix(Block& out);
  // Returns false, and changes nothing, if it is told to loop when it has passed its end.
  bool set_controls(const Controls& controls);
  void fade_out(double seconds, Fade::Curve curve) { fade_.out(seconds, curve); }
  // The game has let go of it. It plays on to its end, but for `seconds` at most.
  void release(double seconds);

  bool released() const { return seconds_left_.has_value(); }
  bool done() const { return done_ || (fade_.has_ended() && gain_ == Gain{}); }
  std::size_t bus() const { return bus_; }
  std::int64_t loop_start() const { return controls_.loop_start; }
  Stream* stream() const { return source_.stream.get(); }
  // Only a stream has one.
  StreamBuffer& buffer() { return *buffer_; }

 private:
  bool past_end() const;
  template <class Frames>
  void add(Block& out, const Frames& frames, double step, Gain target);

  const Source source_;
  const std::size_t bus_;
  std::optional<StreamBuffer> buffer_;
  Controls controls_;
  Fade fade_;
  double position_;  // It goes on rising through the rounds of a loop.
  Gain gain_;        // at the end of the last block
  // Past the end, the last frame is held and this falls to 0, since a source may end on any level.
  float tail_ = 1;
  std::optional<double> seconds_left_;
  bool done_ = false;
};

}  // namespace gmr::audio
