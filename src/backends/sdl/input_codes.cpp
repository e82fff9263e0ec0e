#include "backends/sdl/input_codes.hpp"

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_mouse.h>
#include <SDL3/SDL_scancode.h>

#include <array>

namespace gmr {
namespace {

// Keys that come in the same order for SDL and for us.
struct KeyRun {
  int first;
  int last;
  Key first_key;
};

constexpr std::array<KeyRun, 4> key_runs{{
    {SDL_SCANCODE_A, SDL_SCANCODE_Z, Key::a},
    {SDL_SCANCODE_1, SDL_SCANCODE_9, Key::one},
    {SDL_SCANCODE_F1, SDL_SCANCODE_F12, Key::f1},
    {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, Key::keypad_1},
}};

char32_t keypad_character(int scancode, bool num_lock) {
  switch (scancode) {
    case SDL_SCANCODE_KP_DIVIDE: return '/';
    case SDL_SCANCODE_KP_MULTIPLY: return '*';
    case SDL_SCANCODE_KP_MINUS: return '-';
    case SDL_SCANCODE_KP_PLUS: return '+';
    default: break;
  }
  const bool is_digit = scancode >= SDL_SCANCODE_KP_1 && scancode <= SDL_SCANCODE_KP_PERIOD;
  return is_digit && num_lock ? U"1234567890."[scancode - SDL_SCANCODE_KP_1] : 0;
}

}  // namespace

std::string text_of_key(int scancode, std::uint16_t modifiers) {
  // AltGr is SDL's MODE, or on Windows the right Alt, and types. The other shortcuts do not.
  if ((modifiers & (SDL_KMOD_CTRL | SDL_KMOD_LALT | SDL_KMOD_GUI)) != 0) return "";
  const auto place = static_cast<SDL_Scancode>(scancode);
  char32_t character = keypad_character(scancode, (modifiers & SDL_KMOD_NUM) != 0);
  if (character == 0) character = SDL_GetKeyFromScancode(place, modifiers, false);
  if ((modifiers & SDL_KMOD_RALT) != 0) {
    const auto without = static_cast<SDL_Keymod>(modifiers & ~SDL_KMOD_RALT);
    character = SDL_GetKeyFromScancode(place, without | SDL_KMOD_MODE, false);
    const bool is_alt_gr = (modifiers & SDL_KMOD_MODE) != 0;
    if (!is_alt_gr && character == SDL_GetKeyFromScancode(place, without, false)) return "";
  }
  // SDL numbers the keys that type nothing above Unicode's range.
  if (character < ' ' || character == 0x7F || character > 0x10FFFF) return "";
  std::array<char, 4> bytes{};
  return {bytes.data(), SDL_UCS4ToUTF8(character, bytes.data())};
}

std::optional<Key> key_from_sdl(int scancode) {
  for (const KeyRun& run : key_runs) {
    if (scancode >= run.first && scancode <= run.last) {
      return static_cast<Key>(static_cast<int>(run.first_key) + scancode - run.first);
    }
  }
  switch (scancode) {
    case SDL_SCANCODE_0: return Key::zero;
    case SDL_SCANCODE_KP_0: return Key::keypad_0;
    case SDL_SCANCODE_SPACE: return Key::space;
    case SDL_SCANCODE_ESCAPE: return Key::escape;
    case SDL_SCANCODE_RETURN: return Key::enter;
    case SDL_SCANCODE_TAB: return Key::tab;
    case SDL_SCANCODE_BACKSPACE: return Key::backspace;
    case SDL_SCANCODE_DELETE: return Key::delete_key;
    case SDL_SCANCODE_INSERT: return Key::insert;
    case SDL_SCANCODE_UP: return Key::up;
    case SDL_SCANCODE_DOWN: return Key::down;
    case SDL_SCANCODE_LEFT: return Key::left;
    case SDL_SCANCODE_RIGHT: return Key::right;
    case SDL_SCANCODE_HOME: return Key::home;
    case SDL_SCANCODE_END: return Key::end;
    case SDL_SCANCODE_PAGEUP: return Key::page_up;
    case SDL_SCANCODE_PAGEDOWN: return Key::page_down;
    case SDL_SCANCODE_MINUS: return Key::minus;
    case SDL_SCANCODE_LEFTBRACKET: return Key::left_bracket;
    case SDL_SCANCODE_RIGHTBRACKET: return Key::right_bracket;
    case SDL_SCANCODE_SEMICOLON: return Key::semicolon;
    case SDL_SCANCODE_APOSTROPHE: return Key::apostrophe;
    case SDL_SCANCODE_COMMA: return Key::comma;
    case SDL_SCANCODE_PERIOD: return Key::period;
    case SDL_SCANCODE_SLASH: return Key::slash;
    case SDL_SCANCODE_BACKSLASH: return Key::backslash;
    case SDL_SCANCODE_NONUSBACKSLASH: return Key::intl_backslash;
    case SDL_SCANCODE_APPLICATION: return Key::menu;
    case SDL_SCANCODE_GRAVE: return Key::grave;
    case SDL_SCANCODE_CAPSLOCK: return Key::caps_lock;
    case SDL_SCANCODE_PAUSE: return Key::pause;
    case SDL_SCANCODE_EQUALS: return Key::equal;
    case SDL_SCANCODE_KP_PERIOD: return Key::keypad_period;
    case SDL_SCANCODE_KP_DIVIDE: return Key::keypad_divide;
    case SDL_SCANCODE_KP_MULTIPLY: return Key::keypad_multiply;
    case SDL_SCANCODE_KP_MINUS: return Key::keypad_minus;
    case SDL_SCANCODE_KP_PLUS: return Key::keypad_plus;
    case SDL_SCANCODE_KP_ENTER: return Key::keypad_enter;
    case SDL_SCANCODE_LSHIFT: return Key::left_shift;
    case SDL_SCANCODE_RSHIFT: return Key::right_shift;
    case SDL_SCANCODE_LCTRL: return Key::left_control;
    case SDL_SCANCODE_RCTRL: return Key::right_control;
    case SDL_SCANCODE_LALT: return Key::left_alt;
    case SDL_SCANCODE_RALT: return Key::right_alt;
    case SDL_SCANCODE_LGUI: return Key::left_super;
    case SDL_SCANCODE_RGUI: return Key::right_super;
    default: return std::nullopt;
  }
}

std::optional<MouseButton> mouse_button_from_sdl(int button) {
  switch (button) {
    case SDL_BUTTON_LEFT: return MouseButton::left;
    case SDL_BUTTON_RIGHT: return MouseButton::right;
    case SDL_BUTTON_MIDDLE: return MouseButton::middle;
    case SDL_BUTTON_X1: return MouseButton::side;
    case SDL_BUTTON_X2: return MouseButton::extra;
    default: return std::nullopt;
  }
}

std::optional<PadButton> pad_button_from_sdl(int button) {
  switch (button) {
    case SDL_GAMEPAD_BUTTON_SOUTH: return PadButton::a;
    case SDL_GAMEPAD_BUTTON_EAST: return PadButton::b;
    case SDL_GAMEPAD_BUTTON_WEST: return PadButton::x;
    case SDL_GAMEPAD_BUTTON_NORTH: return PadButton::y;
    case SDL_GAMEPAD_BUTTON_START: return PadButton::start;
    case SDL_GAMEPAD_BUTTON_BACK: return PadButton::back;
    case SDL_GAMEPAD_BUTTON_LEFT_SHOULDER: return PadButton::left_shoulder;
    case SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER: return PadButton::right_shoulder;
    case SDL_GAMEPAD_BUTTON_LEFT_STICK: return PadButton::left_stick;
    case SDL_GAMEPAD_BUTTON_RIGHT_STICK: return PadButton::right_stick;
    case SDL_GAMEPAD_BUTTON_DPAD_UP: return PadButton::dpad_up;
    case SDL_GAMEPAD_BUTTON_DPAD_DOWN: return PadButton::dpad_down;
    case SDL_GAMEPAD_BUTTON_DPAD_LEFT: return PadButton::dpad_left;
    case SDL_GAMEPAD_BUTTON_DPAD_RIGHT: return PadButton::dpad_right;
    default: return std::nullopt;
  }
}

std::optional<PadAxis> pad_axis_from_sdl(int axis) {
  switch (axis) {
    case SDL_GAMEPAD_AXIS_LEFTX: return PadAxis::left_x;
    case SDL_GAMEPAD_AXIS_LEFTY: return PadAxis::left_y;
    case SDL_GAMEPAD_AXIS_RIGHTX: return PadAxis::right_x;
    case SDL_GAMEPAD_AXIS_RIGHTY: return PadAxis::right_y;
    case SDL_GAMEPAD_AXIS_LEFT_TRIGGER: return PadAxis::left_trigger;
    case SDL_GAMEPAD_AXIS_RIGHT_TRIGGER: return PadAxis::right_trigger;
    default: return std::nullopt;
  }
}

}  // namespace gmr
