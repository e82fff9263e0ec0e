#pragma once

namespace gmr {

// The motors of the gamepads.
class Rumbler {
 public:
  // `strength` is from 0 to 1. A pad that is missing or has no motor is left alone.
  virtual void rumble(int pad, double strength, double seconds) = 0;

 protected:
  ~Rumbler() = default;
};

}  // namespace gmr
