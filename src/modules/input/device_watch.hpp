#pragma once

#include <array>
#include <optional>
#include <set>

#include "base/math/vec2.hpp"
#include "modules/input/control.hpp"
#include "modules/input/gamepad.hpp"
#include "modules/input/input_event.hpp"

namespace gmr {

// Follows every event, even those that the UI takes, to know which device the player is using and
// when a control goes down.
class DeviceWatch {
 public:
  void see(const InputEvent& event);
  // The control that the event last seen has pressed. A stick presses as it passes half way.
  const std::optional<Control>& pressed() const { return pressed_; }

  Device last_device() const { return last_device_; }
  // Of the keyboard and the mouse, which are used together, the one that was last pressed.
  Device last_pressed_at_desk() const { return last_pressed_at_desk_; }

  // Keeps the press last seen from the game, with all that follows from it until the release.
  void hide_press();
  // Whether the event last seen follows from a hidden press.
  bool hides() const { return hides_; }

 private:
  void see_pad(const InputEvent& event);
  void see_mouse_move(Vec2 to);
  void see_release(const Control& control);

  std::array<Gamepad, max_pads> pads_{};
  std::optional<Vec2> mouse_;  // where it was when it last counted as used
  std::optional<Control> pressed_;
  Device last_device_ = Device::keyboard;
  Device last_pressed_at_desk_ = Device::keyboard;

  std::set<Control> hidden_;
  bool hides_text_ = false;  // that the hidden key is about to type
  bool hides_ = false;
};

}  // namespace gmr
