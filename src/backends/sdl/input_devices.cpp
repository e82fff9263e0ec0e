#include "backends/sdl/input_devices.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>

#include <algorithm>
#include <utility>

#include "backends/sdl/input_codes.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

// Of several moves in a row only the last matters, which keeps recordings short.
void move_mouse(Vec2 to, std::vector<InputEvent>& out) {
  if (!out.empty() && out.back().kind == Kind::mouse_move) out.pop_back();
  out.push_back({.kind = Kind::mouse_move, .x = to.x, .y = to.y});
}

void translate_key(const SDL_KeyboardEvent& event, std::vector<InputEvent>& out) {
  const std::optional<Key> key = key_from_sdl(event.scancode);
  if (!key) return;
  const Kind press = event.repeat ? Kind::key_repeat : Kind::key_down;
  out.push_back({.kind = event.down ? press : Kind::key_up, .key = *key});
}

void type_key(const SDL_KeyboardEvent& event, std::vector<InputEvent>& out) {
  std::string typed = text_of_key(event.scancode, event.mod);
  if (!typed.empty()) out.push_back({.kind = Kind::text, .text = std::move(typed)});
}

void translate_click(const SDL_MouseButtonEvent& event, const Affine& window_to_screen,
                     std::vector<InputEvent>& out) {
  const std::optional<MouseButton> button = mouse_button_from_sdl(event.button);
  if (!button || event.which == SDL_TOUCH_MOUSEID) return;
  move_mouse(window_to_screen.point({event.x, event.y}), out);
  out.push_back({.kind = event.down ? Kind::mouse_down : Kind::mouse_up, .mouse_button = *button});
}

bool run_motors(SDL_Gamepad* pad, Uint16 low, Uint16 high, Uint32 milliseconds) {
#ifdef __EMSCRIPTEN__
  // SDL has no rumble on the web. The page knows a pad by its place in SDL's list.
  int count = 0;
  const std::unique_ptr<SDL_JoystickID[], void (*)(void*)> all(SDL_GetJoysticks(&count), SDL_free);
  const auto place = std::find(all.get(), all.get() + count, SDL_GetGamepadID(pad)) - all.get();
  // clang-format off
  return EM_ASM_INT({ return Module["rumble"]($0, $1 / 65535, $2 / 65535, $3); },
                    place, low, high, milliseconds) != 0;
  // clang-format on
#else
  return SDL_RumbleGamepad(pad, low, high, milliseconds);
#endif
}

}  // namespace

void InputDevices::ClosePad::operator()(SDL_Gamepad* pad) const { SDL_CloseGamepad(pad); }

InputDevices::InputDevices() : has_gamepads_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {}

InputDevices::~InputDevices() {
  for (auto& pad : pads_) pad.reset();
  if (has_gamepads_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void InputDevices::translate(const SDL_Event& event, const Affine& window_to_screen,
                             std::vector<InputEvent>& out) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
      translate_key(event.key, out);
      if (!system_types_) type_key(event.key, out);
      break;
    case SDL_EVENT_TEXT_EDITING: translate_composition(event, out); break;
    case SDL_EVENT_KEY_UP: translate_key(event.key, out); break;
    case SDL_EVENT_TEXT_INPUT: out.push_back({.kind = Kind::text, .text = event.text.text}); break;
    case SDL_EVENT_MOUSE_MOTION:
      // InputState makes the first touch the mouse, so SDL's imitation is left out.
      if (event.motion.which == SDL_TOUCH_MOUSEID) break;
      mouse_ = Vec2{event.motion.x, event.motion.y};
      move_mouse(window_to_screen.point(*mouse_), out);
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: translate_click(event.button, window_to_screen, out); break;
    case SDL_EVENT_MOUSE_WHEEL:
      if (event.wheel.y != 0) out.push_back({.kind = Kind::mouse_wheel, .y = event.wheel.y});
      break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: translate_touch(event, window_to_screen, out); break;
    case SDL_EVENT_GAMEPAD_ADDED: open_waiting_pads(out); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: translate_pad(event, out); break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      fingers_ = {};  // their lifting may never be reported
      out.push_back({Kind::focus_lost});
      break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED: out.push_back({Kind::focus_gained}); break;
    default: break;
  }
}

void InputDevices::catch_up(const Affine& window_to_screen, std::vector<InputEvent>& out) {
  const bool restarted = std::exchange(restarted_, false);
  const bool changed = std::exchange(window_to_screen_, window_to_screen) != window_to_screen;
  if (mouse_ && (changed || restarted)) move_mouse(window_to_screen.point(*mouse_), out);
  for (int pad = 0; restarted && pad < max_pads; ++pad) {
    if (!pads_[static_cast<std::size_t>(pad)]) continue;
    out.push_back({.kind = Kind::pad_connected, .pad = pad});
  }
  if (composing_ && !system_types_) {
    composing_ = false;
    out.push_back({Kind::composition});
  }
}

void InputDevices::translate_composition(const SDL_Event& event, std::vector<InputEvent>& out) {
  const SDL_TextEditingEvent& edit = event.edit;
  const auto length = static_cast<int>(SDL_utf8strlen(edit.text));
  if (!std::exchange(composing_, length > 0) && length == 0) return;
  // SDL gives -1 for what the system does not say.
  const int caret = edit.start < 0 ? length : std::min(edit.start, length);
  out.push_back({.kind = Kind::composition,
                 .text = edit.text,
                 .caret = caret,
                 .selected = std::clamp(edit.length, 0, length - caret)});
}

void InputDevices::translate_pad(const SDL_Event& event, std::vector<InputEvent>& out) {
  if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
    const std::optional<int> pad = number_of(event.gdevice.which);
    if (!pad) return;
    pads_[static_cast<std::size_t>(*pad)].reset();
    out.push_back({.kind = Kind::pad_disconnected, .pad = *pad});
    open_waiting_pads(out);
  } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
    const std::optional<int> pad = number_of(event.gaxis.which);
    const std::optional<PadAxis> axis = pad_axis_from_sdl(event.gaxis.axis);
    if (!pad || !axis) return;
    const double position = std::max(-1.0, event.gaxis.value / double{SDL_JOYSTICK_AXIS_MAX});
    out.push_back({.kind = Kind::pad_axis, .x = position, .pad_axis = *axis, .pad = *pad});
  } else {
    const std::optional<int> pad = number_of(event.gbutton.which);
    const std::optional<PadButton> button = pad_button_from_sdl(event.gbutton.button);
    if (!pad || !button) return;
    const Kind kind = event.gbutton.down ? Kind::pad_down : Kind::pad_up;
    out.push_back({.kind = kind, .pad_button = *button, .pad = *pad});
  }
}

void InputDevices::translate_touch(const SDL_Event& event, const Affine& window_to_screen,
                                   std::vector<InputEvent>& out) {
  const SDL_TouchFingerEvent& touch = event.tfinger;
  // Touchpads and pens already arrive as the mouse.
  if (touch.touchID == SDL_MOUSE_TOUCHID || touch.touchID == SDL_PEN_TOUCHID ||
      SDL_GetTouchDeviceType(touch.touchID) > SDL_TOUCH_DEVICE_DIRECT) {
    return;
  }
  const bool begins = event.type == SDL_EVENT_FINGER_DOWN;
  auto finger = std::find(fingers_.begin(), fingers_.end(), touch.fingerID);
  if (finger == fingers_.end() && begins) {
    finger = std::find(fingers_.begin(), fingers_.end(), std::nullopt);
  }
  if (finger == fingers_.end()) return;
  const auto id = static_cast<int>(finger - fingers_.begin());

  if (!begins && event.type != SDL_EVENT_FINGER_MOTION) {
    finger->reset();
    out.push_back({.kind = Kind::touch_up, .touch = id});
    return;
  }
  *finger = touch.fingerID;
  mouse_.reset();
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(SDL_GetWindowFromID(touch.windowID), &width, &height);
  const Vec2 at = window_to_screen.point({double{touch.x} * width, double{touch.y} * height});
  out.push_back(
      {.kind = begins ? Kind::touch_down : Kind::touch_move, .x = at.x, .y = at.y, .touch = id});
}

std::optional<int> InputDevices::number_of(std::uint32_t joystick) const {
  for (std::size_t i = 0; i < pads_.size(); ++i) {
    if (pads_[i] && SDL_GetGamepadID(pads_[i].get()) == joystick) return static_cast<int>(i);
  }
  return std::nullopt;
}

// Gives the lowest free numbers to the pads that have none. A fifth pad waits for one.
void InputDevices::open_waiting_pads(std::vector<InputEvent>& out) {
  int count = 0;
  const std::unique_ptr<SDL_JoystickID[], void (*)(void*)> plugged(SDL_GetGamepads(&count),
                                                                   SDL_free);
  for (const SDL_JoystickID joystick : std::span(plugged.get(), static_cast<std::size_t>(count))) {
    const auto free = std::find(pads_.begin(), pads_.end(), nullptr);
    if (free == pads_.end() || number_of(joystick)) continue;
    free->reset(SDL_OpenGamepad(joystick));
    if (!*free) continue;
    const auto pad = static_cast<int>(free - pads_.begin());
    SDL_SetGamepadPlayerIndex(free->get(), pad);
    out.push_back({.kind = Kind::pad_connected, .pad = pad});
  }
}

bool InputDevices::rumble(int pad, double low, double high, double seconds) {
  SDL_Gamepad* const device = pads_.at(static_cast<std::size_t>(pad)).get();
  const auto motor = [](double strength) {
    return static_cast<Uint16>(std::clamp(strength, 0.0, 1.0) * SDL_MAX_UINT16);
  };
  // To SDL, a duration of 0 is for ever.
  const auto milliseconds = static_cast<Uint32>(std::clamp(seconds * 1000, 1.0, 60'000.0));
  return device != nullptr && run_motors(device, motor(low), motor(high), milliseconds);
}

}  // namespace gmr
