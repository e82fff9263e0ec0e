#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/math/vec2.hpp"
#include "modules/graphics/screen.hpp"
#include "modules/input/button.hpp"
#include "modules/input/gamepad.hpp"
#include "modules/input/input_event.hpp"

namespace gmr {

struct Touch {
  int id = 0;
  Vec2 position;
  bool is_new = true;   // it came down in this frame
  bool lifted = false;  // it has come up again, and is listed for this frame only
};

// Where a mouse button went down.
struct Click {
  MouseButton button = MouseButton::left;
  Vec2 position;
};

// What the player is doing in this frame. It depends on the events alone, so a recording of them
// repeats it exactly.
class InputState {
 public:
  // Forgets the last frame's presses and releases, and applies this frame's events.
  void begin_frame(std::span<const InputEvent> events);
  // One more event of this frame.
  void apply(const InputEvent& event);
  // Call after the screen has changed. The mouse and the fingers keep their places in the window,
  // and so get new ones on the screen.
  void follow(const Screen& screen);
  // Lets go of everything as the next frame begins, so that the game sees each release.
  void release_all() { release_next_frame_ = true; }

  // How many frames have begun.
  std::int64_t frame() const { return frame_; }
  bool focused() const { return focused_; }
  // The part of the screen that no notch or system bar covers, in units of the UI.
  Rect safe_area(const Screen& screen) const;

  Button key(Key which) const;
  // True when the key is pressed, and each time that the system repeats it.
  bool key_repeated(Key which) const;
  // This frame's key presses and typed code points, one for each call.
  std::optional<Key> take_key();
  std::optional<char32_t> take_character();
  const std::string& text() const { return text_; }

  Vec2 mouse() const { return mouse_; }
  double wheel() const { return wheel_; }
  Button mouse_button(MouseButton which) const {
    return mouse_buttons_[static_cast<std::size_t>(which)];
  }
  // This frame's, in order.
  std::span<const Click> clicks() const { return clicks_; }
  // In the order that they came down. A tap that is shorter than the frame is among them.
  std::span<const Touch> touches() const { return touches_; }

  std::span<const Gamepad, max_pads> pads() const { return pads_; }
  // With no `pad`, these answer for all pads as if they were one.
  Button pad_button(PadButton which, std::optional<int> pad = {}) const;
  double pad_strength(PadButton which, std::optional<int> pad = {}) const;
  double pad_axis(PadAxis which, std::optional<int> pad = {}) const;
  double dead_zone() const { return dead_zone_; }
  void set_dead_zone(double share);

 private:
  void move_mouse(Vec2 to);
  void apply_touch(const InputEvent& event);
  void set_mouse_button(MouseButton which, bool down);
  void release_everything();

  std::int64_t frame_ = 0;
  bool focused_ = true;
  std::array<std::uint16_t, 4> insets_{};
  bool release_next_frame_ = false;

  std::array<Button, key_count> keys_{};
  std::array<bool, key_count> repeated_{};
  std::vector<Key> pressed_keys_;
  std::size_t keys_taken_ = 0;
  std::string text_;
  std::size_t text_taken_ = 0;

  Affine window_to_screen_;
  Vec2 mouse_;
  bool mouse_is_known_ = false;
  std::vector<Click> clicks_;
  double wheel_ = 0;
  std::array<Button, mouse_button_count> mouse_buttons_{};
  std::vector<Touch> touches_;
  std::optional<int> mouse_touch_;  // the touch that is also the mouse

  std::array<Gamepad, max_pads> pads_{};
  double dead_zone_ = 0.2;
};

}  // namespace gmr
