#pragma once

#include <array>
#include <optional>

#include "modules/input/button.hpp"
#include "modules/input/keys.hpp"

namespace gmr {

// The axis that a stick's direction or a trigger belongs to, and nothing for a plain button.
std::optional<PadAxis> axis_of(PadButton button);

// The state of one gamepad. Triggers and stick directions are both axes and buttons, and setting
// either side moves the other.
class Gamepad {
 public:
  bool connected() const { return connected_; }
  Button button(PadButton which) const { return buttons_[static_cast<std::size_t>(which)]; }
  // 0 within the dead zone, which is round for a stick, and rising evenly from its edge to ±1.
  double axis(PadAxis which, double dead_zone) const;
  // How far a button is pushed, from 0 to 1.
  double strength(PadButton which, double dead_zone) const;

  void begin_frame();
  void set_connected(bool connected);
  // These two connect the pad, so that an input script does not have to.
  void set_button(PadButton which, bool down);
  void set_axis(PadAxis which, double position);
  void release_all();

 private:
  std::array<Button, pad_button_count> buttons_{};
  std::array<double, pad_axis_count> axes_{};
  bool connected_ = false;
};

}  // namespace gmr
