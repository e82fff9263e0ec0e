#include "modules/input/device_watch.hpp"

#include <utility>

namespace gmr {

namespace {

using Kind = InputEvent::Kind;

// A mouse that is only nudged does not take over from a pad.
constexpr double least_mouse_move = 8;

}  // namespace

void DeviceWatch::see(const InputEvent& event) {
  pressed_.reset();
  hides_ = false;
  const bool hides_text = std::exchange(hides_text_, false);
  switch (event.kind) {
    case Kind::key_down: pressed_ = event.key; break;
    case Kind::mouse_down: pressed_ = event.mouse_button; break;
    case Kind::key_up: see_release(event.key); break;
    case Kind::mouse_up: see_release(event.mouse_button); break;
    case Kind::key_repeat: hides_ = hides_text_ = hidden_.contains(event.key); break;
    case Kind::text: hides_ = hides_text; break;
    case Kind::mouse_move: see_mouse_move({event.x, event.y}); break;
    case Kind::mouse_wheel: last_device_ = Device::mouse; break;
    case Kind::touch_down: last_device_ = Device::touch; break;
    case Kind::pad_down:
    case Kind::pad_up:
    case Kind::pad_axis:
    case Kind::pad_disconnected: see_pad(event); break;
    case Kind::focus_lost:
      hidden_.clear();
      for (Gamepad& pad : pads_) pad.release_all();
      break;
    default: break;
  }
  if (!pressed_) return;
  hidden_.erase(*pressed_);
  last_device_ = device_of(*pressed_);
  if (last_device_ != Device::gamepad) last_pressed_at_desk_ = last_device_;
}

void DeviceWatch::hide_press() {
  if (!pressed_) return;
  hidden_.insert(*pressed_);
  hides_text_ = device_of(*pressed_) == Device::keyboard;
}

void DeviceWatch::see_release(const Control& control) { hides_ = hidden_.erase(control) > 0; }

void DeviceWatch::see_mouse_move(Vec2 to) {
  if (mouse_ && (to - *mouse_).length() < least_mouse_move) return;
  mouse_ = to;
  last_device_ = Device::mouse;
}

void DeviceWatch::see_pad(const InputEvent& event) {
  Gamepad& pad = pads_.at(static_cast<std::size_t>(event.pad));
  pad.begin_frame();
  if (event.kind == Kind::pad_disconnected) {
    pad.set_connected(false);
  } else if (event.kind == Kind::pad_axis) {
    pad.set_axis(event.pad_axis, event.x);
  } else {
    pad.set_button(event.pad_button, event.kind == Kind::pad_down);
  }
  for (std::size_t i = 0; i < pad_button_count; ++i) {
    const auto which = static_cast<PadButton>(i);
    const Button button = pad.button(which);
    if (button.pressed) pressed_ = which;
    if (button.released) hidden_.erase(which);
    const bool moves_it = event.kind == Kind::pad_axis && axis_of(which) == event.pad_axis;
    if (moves_it && button.down && !button.pressed && hidden_.contains(which)) hides_ = true;
  }
}

}  // namespace gmr
