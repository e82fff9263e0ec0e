#pragma once

#include <memory>
#include <optional>

#include "modules/audio/block.hpp"

namespace gmr::audio {

struct BusSettings {
  static constexpr double min_cutoff = 20;
  static constexpr double max_cutoff = 20'000;

  double volume = 1;
  bool muted = false;
  std::optional<double> low_pass;  // in hertz
  double reverb = 0;
};

// What is heard of one bus: the sum of its channels, through a low-pass filter, a reverb and a
// volume, in that order. The filter and the reverb are miniaudio's.
class BusStrip {
 public:
  BusStrip();
  ~BusStrip();

  // This allocates, so that `process` need not.
  void set(const BusSettings& settings);
  // Adds the result to `out`, and clears the input. Returns false if there was nothing to add.
  bool process(Block& out);

  Block input{};
  bool has_input = false;

 private:
  struct LowPass;
  struct Reverb;

  void filter();
  void reverberate();

  BusSettings settings_;
  std::unique_ptr<LowPass> low_pass_;
  std::unique_ptr<Reverb> reverb_;
  // These are as at the end of the last block.
  float gain_ = 1;
  float filtered_share_ = 0;
  float reverb_send_ = 0;
  // How much longer each may ring.
  double filter_seconds_ = 0;
  double reverb_seconds_ = 0;
  bool idle_ = true;
};

}  // namespace gmr::audio
