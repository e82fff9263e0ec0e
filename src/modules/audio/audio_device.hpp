#pragma once

#include <memory>

#include "modules/audio/mixer.hpp"

namespace gmr::audio {

// Keeps a Mixer going: by the sound device while that asks for sound, and otherwise by frame time.
// So with no device, an unplugged one, or a browser that waits for the first click, sounds still
// end when they should, and none are saved up.
class AudioDevice {
 public:
  explicit AudioDevice(Mixer& mixer);
  ~AudioDevice();

  // Starts to open the default device, unless it has been tried. This does not wait.
  void open();
  // Call once a frame, with its real time.
  void step(double seconds);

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
