#pragma once

#include <array>
#include <string>

#include "modules/input/keys.hpp"

namespace gmr {

// One thing that the player did, whether it comes from a device or from an input script.
// Positions are in pixels of Window.width × Window.height.
struct InputEvent {
  enum class Kind : std::uint8_t {
    key_down,          // key
    key_up,            // key
    key_repeat,        // key
    text,              // text
    mouse_down,        // mouse_button
    mouse_up,          // mouse_button
    mouse_move,        // x, y
    mouse_wheel,       // y, positive away from the player
    pad_down,          // pad, pad_button
    pad_up,            // pad, pad_button
    pad_axis,          // pad, pad_axis, and its position in x
    pad_connected,     // pad
    pad_disconnected,  // pad
    touch_down,        // touch, x, y
    touch_move,        // touch, x, y
    touch_up,          // touch
    focus_lost,
    focus_gained,
    composition,  // text, caret, selected: what an input method has not finished, empty for none
    clipboard,    // text; for Desktop, and never seen by the game as an event
    locale,       // text; likewise
    key_label,    // key, text; likewise
    safe_area,    // insets
    resize,       // x, y: the window's new size, which is for the engine to apply
  };

  Kind kind = Kind::key_down;
  Key key = Key::a;
  std::string text;
  double x = 0;
  double y = 0;
  MouseButton mouse_button = MouseButton::left;
  PadButton pad_button = PadButton::a;
  PadAxis pad_axis = PadAxis::left_x;
  int pad = 0;       // from 0 to max_pads - 1
  int touch = 0;     // the same for as long as a finger is down
  int caret = 0;     // in code points from the start of `text`
  int selected = 0;  // code points after the caret
  // The points of the window that a notch or the like covers: left, top, right and bottom.
  std::array<std::uint16_t, 4> insets{};

  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

}  // namespace gmr
