#include "modules/input/keys.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace gmr {
namespace {

// Each list of names starts in the order of its enum. Second names follow, and what they mean is
// listed beside it.

// clang-format off
constexpr auto keys = std::to_array<std::string_view>({
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "space", "escape", "enter", "tab", "backspace", "delete", "insert",
    "up", "down", "left", "right", "home", "end", "page_up", "page_down",
    "minus", "equal", "left_bracket", "right_bracket", "semicolon", "apostrophe",
    "comma", "period", "slash", "backslash", "grave", "intl_backslash",
    "caps_lock", "pause", "menu",
    "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
    "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
    "keypad_period", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus",
    "keypad_enter",
    "left_shift", "right_shift", "left_control", "right_control", "left_alt", "right_alt",
    "left_super", "right_super", "shift", "ctrl", "alt",

    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    "num_0", "num_1", "num_2", "num_3", "num_4", "num_5", "num_6", "num_7", "num_8", "num_9",
    "return", "control", "left_ctrl", "right_ctrl", "iso",
});
constexpr std::array key_aliases{
    Key::zero, Key::one, Key::two, Key::three, Key::four,
    Key::five, Key::six, Key::seven, Key::eight, Key::nine,
    Key::zero, Key::one, Key::two, Key::three, Key::four,
    Key::five, Key::six, Key::seven, Key::eight, Key::nine,
    Key::enter, Key::control, Key::left_control, Key::right_control, Key::intl_backslash,
};

constexpr auto mouse_buttons = std::to_array<std::string_view>({
    "left", "right", "middle", "side", "extra",

    "back", "forward",
});
constexpr std::array mouse_aliases{MouseButton::side, MouseButton::extra};

constexpr auto pad_buttons = std::to_array<std::string_view>({
    "a", "b", "x", "y", "start", "back", "left_shoulder", "right_shoulder",
    "left_stick", "right_stick", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
    "left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down",
    "right_stick_left", "right_stick_right", "right_stick_up", "right_stick_down",
    "left_trigger", "right_trigger",
});

constexpr auto pad_axes = std::to_array<std::string_view>({
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
});
// clang-format on

static_assert(keys.size() == key_count + key_aliases.size());
static_assert(mouse_buttons.size() == mouse_button_count + mouse_aliases.size());
static_assert(pad_buttons.size() == pad_button_count);
static_assert(pad_axes.size() == pad_axis_count);

template <class Enum>
Enum named(std::string_view what, std::string_view name, std::span<const std::string_view> names,
           std::span<const Enum> aliases = {}) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) fail_unknown(what, name, names);
  const auto index = static_cast<std::size_t>(found - names.begin());
  const std::size_t count = names.size() - aliases.size();
  return index < count ? static_cast<Enum>(index) : aliases[index - count];
}

}  // namespace

Key key_named(std::string_view name) { return named<Key>("key", name, keys, key_aliases); }

MouseButton mouse_button_named(std::string_view name) {
  return named<MouseButton>("mouse button", name, mouse_buttons, mouse_aliases);
}

PadButton pad_button_named(std::string_view name) {
  return named<PadButton>("gamepad button", name, pad_buttons);
}

PadAxis pad_axis_named(std::string_view name) {
  return named<PadAxis>("gamepad axis", name, pad_axes);
}

std::string_view name_of(Key key) { return keys[static_cast<std::size_t>(key)]; }
std::string_view name_of(PadAxis axis) { return pad_axes[static_cast<std::size_t>(axis)]; }

std::string_view name_of(MouseButton button) {
  return mouse_buttons[static_cast<std::size_t>(button)];
}

std::string_view name_of(PadButton button) { return pad_buttons[static_cast<std::size_t>(button)]; }

std::span<const std::string_view> key_names() { return keys; }
std::span<const std::string_view> mouse_button_names() { return mouse_buttons; }

}  // namespace gmr
