#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gmr {

// clang-format off

// A position on the keyboard, named after what a US layout has there.
enum class Key : std::uint8_t {
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  zero, one, two, three, four, five, six, seven, eight, nine,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  space, escape, enter, tab, backspace, delete_key, insert,
  up, down, left, right, home, end, page_up, page_down,
  minus, equal, left_bracket, right_bracket, semicolon, apostrophe,
  comma, period, slash, backslash, grave, intl_backslash, caps_lock, pause, menu,
  keypad_0, keypad_1, keypad_2, keypad_3, keypad_4,
  keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
  keypad_period, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
  left_shift, right_shift, left_control, right_control, left_alt, right_alt,
  left_super, right_super,
  // Each stands for either key of a pair. No event carries these.
  shift, control, alt,
};

enum class MouseButton : std::uint8_t { left, right, middle, side, extra };

// Face buttons are positions too, named after an Xbox pad: `a` is the lowest.
enum class PadButton : std::uint8_t {
  a, b, x, y, start, back, left_shoulder, right_shoulder, left_stick, right_stick,
  dpad_up, dpad_down, dpad_left, dpad_right,
  // The rest are axes, read as buttons.
  left_stick_left, left_stick_right, left_stick_up, left_stick_down,
  right_stick_left, right_stick_right, right_stick_up, right_stick_down,
  left_trigger, right_trigger,
};

// clang-format on

enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

inline constexpr std::size_t key_count = static_cast<std::size_t>(Key::alt) + 1;
inline constexpr std::size_t mouse_button_count = static_cast<std::size_t>(MouseButton::extra) + 1;
inline constexpr std::size_t pad_button_count =
    static_cast<std::size_t>(PadButton::right_trigger) + 1;
inline constexpr std::size_t pad_axis_count = static_cast<std::size_t>(PadAxis::right_trigger) + 1;
inline constexpr int max_pads = 4;

// Each throws an error with the nearest name if there is no such thing.
Key key_named(std::string_view name);
MouseButton mouse_button_named(std::string_view name);
PadButton pad_button_named(std::string_view name);
PadAxis pad_axis_named(std::string_view name);

std::string_view name_of(Key key);
std::string_view name_of(MouseButton button);
std::string_view name_of(PadButton button);
std::string_view name_of(PadAxis axis);

// Every name that is understood, second names such as "return" included.
std::span<const std::string_view> key_names();
std::span<const std::string_view> mouse_button_names();

}  // namespace gmr
