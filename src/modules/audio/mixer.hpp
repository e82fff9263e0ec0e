#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "modules/audio/bus_strip.hpp"
#include "modules/audio/channel.hpp"

namespace gmr::audio {

// Adds up what is heard. The device's thread calls `mix`, a second thread `decode_ahead`, and the
// game's thread the rest. Nothing that a game can see depends on it. They share one lock, under
// which no file is read and nothing is decoded. `mix` neither allocates nor frees.
class Mixer {
 public:
  // Every other bus goes through this one.
  static constexpr std::size_t master_bus = 0;

  Mixer() { set_bus(master_bus, {}); }

  // Fills `out` with pairs of left and right, from -1 to 1.
  void mix(std::span<float> out);
  // Fills the buffers of streams. One waits, in silence, whenever `mix` finds its buffer low.
  void decode_ahead();

  void add(std::shared_ptr<Channel> channel);
  bool set_controls(Channel& channel, const Controls& controls);
  void fade_out(Channel& channel, double seconds, Fade::Curve curve);
  // As Channel::release.
  void release(Channel& channel, double seconds);
  // Ends the released channels of a stream, or of all if it is null, within that time.
  void hurry_streams(const Stream* stream, double seconds, Fade::Curve curve);
  // `index` is that of a bus, or one more than the last.
  void set_bus(std::size_t index, const BusSettings& settings);
  // Frees the channels that are done.
  void sweep();
  // Drops every channel, with no fade.
  void clear();

 private:
  void mix_block();
  void fill_buffer(Channel& channel);

  // Held while a Stream is read. Take it before the other.
  std::mutex decoding_mutex_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Channel>> channels_;  // oldest first
  std::vector<std::unique_ptr<BusStrip>> buses_;
  // Only `mix` uses these two.
  Block block_{};
  std::span<const float> rest_of_block_;
};

}  // namespace gmr::audio
