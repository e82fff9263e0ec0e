#include "modules/input/control.hpp"

#include <array>

#include "base/error.hpp"

namespace gmr {

namespace {

constexpr std::string_view mouse_prefix = "mouse_";
constexpr std::string_view gamepad_prefix = "gamepad_";

struct Label {
  std::string_view name;
  std::string_view words;
};

// Any other label is the name in capitalized words.
constexpr auto labels = std::to_array<Label>({
    {"minus", "-"},
    {"equal", "="},
    {"left_bracket", "["},
    {"right_bracket", "]"},
    {"semicolon", ";"},
    {"apostrophe", "'"},
    {"comma", ","},
    {"period", "."},
    {"slash", "/"},
    {"backslash", "\\"},
    {"grave", "`"},
    {"left_control", "Left Ctrl"},
    {"right_control", "Right Ctrl"},
    {"mouse_left", "Left Click"},
    {"mouse_right", "Right Click"},
    {"mouse_middle", "Middle Click"},
    {"mouse_side", "Mouse 4"},
    {"mouse_extra", "Mouse 5"},
    {"gamepad_left_shoulder", "LB"},
    {"gamepad_right_shoulder", "RB"},
    {"gamepad_left_trigger", "LT"},
    {"gamepad_right_trigger", "RT"},
    {"gamepad_dpad_up", "D-pad Up"},
    {"gamepad_dpad_down", "D-pad Down"},
    {"gamepad_dpad_left", "D-pad Left"},
    {"gamepad_dpad_right", "D-pad Right"},
});

std::string capitalized_words(std::string_view name) {
  std::string words;
  for (const char letter : name) {
    const bool starts_word = words.empty() || words.back() == ' ';
    if (letter == '_') {
      words += ' ';
    } else {
      words += starts_word && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
  }
  return words;
}

}  // namespace

std::string name_of_control(const Control& control) {
  constexpr std::array prefixes{std::string_view(), mouse_prefix, gamepad_prefix};
  return text(prefixes.at(control.index()),
              std::visit([](auto it) { return name_of(it); }, control));
}

Control control_named(std::string_view name) {
  if (name.starts_with(mouse_prefix)) return mouse_button_named(name.substr(mouse_prefix.size()));
  if (name.starts_with(gamepad_prefix)) return pad_button_named(name.substr(gamepad_prefix.size()));
  return key_named(name);
}

std::string us_label_of(const Control& control) {
  const std::string name = name_of_control(control);
  for (const Label& label : labels) {
    if (label.name == name) return std::string(label.words);
  }
  return capitalized_words(std::visit([](auto it) { return name_of(it); }, control));
}

}  // namespace gmr
