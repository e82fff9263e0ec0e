#pragma once

#include <algorithm>

#include "lifetime/managed.hpp"
#include "modules/audio/mixer.hpp"

namespace gmr::audio {

// A group of sounds with one volume and one set of effects. Settings are clamped.
class Bus final : public Managed {
 public:
  Bus(Mixer& mixer, std::size_t index) : mixer_(mixer), index_(index) { send(); }

  std::size_t index() const { return index_; }
  double volume() const { return settings_.volume; }
  bool muted() const { return settings_.muted; }
  std::optional<double> low_pass() const { return settings_.low_pass; }
  double reverb() const { return settings_.reverb; }

  void set_volume(double volume) {
    settings_.volume = std::clamp(volume, 0.0, 1.0);
    send();
  }
  void set_muted(bool muted) {
    settings_.muted = muted;
    send();
  }
  void set_low_pass(std::optional<double> hertz) {
    if (hertz) hertz = std::clamp(*hertz, BusSettings::min_cutoff, BusSettings::max_cutoff);
    settings_.low_pass = hertz;
    send();
  }
  void set_reverb(double amount) {
    settings_.reverb = std::clamp(amount, 0.0, 1.0);
    send();
  }

 private:
  void send() { mixer_.set_bus(index_, settings_); }

  Mixer& mixer_;
  std::size_t index_;
  BusSettings settings_;
};

}  // namespace gmr::audio
