#pragma once

#include <memory>

#include "modules/audio/mixer.hpp"

namespace gmr::audio {

// Plays a Mixer on the sound device.
class AudioDevice {
 public:
  explicit AudioDevice(Mixer& mixer);
  ~AudioDevice();

  // Starts to open the default device, unless it has been tried. This does not wait.
  void open();
  void close();
  // Call once a frame, with its real time. Returns false with no device, an unplugged one, or a
  // browser that waits for the first click, so that no sound is saved up for later.
  bool step(double seconds);

 private:
  class Device;

  Mixer& mixer_;
  std::unique_ptr<Device> device_;
  // Since the device last asked for sound.
  double unheard_seconds_ = 0;
  int unheard_frames_ = 0;
  bool silent_ = true;
};

}  // namespace gmr::audio
