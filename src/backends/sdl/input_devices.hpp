#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/math/affine.hpp"
#include "modules/input/input_event.hpp"

union SDL_Event;
struct SDL_Gamepad;

namespace gmr {

// Turns SDL's events into ours, and keeps the gamepads open. Destroy it before SDL quits.
class InputDevices {
 public:
  // If gamepads cannot be started, the keyboard, mouse and touch screen still work.
  InputDevices();
  ~InputDevices();
  InputDevices(const InputDevices&) = delete;
  InputDevices& operator=(const InputDevices&) = delete;

  // Appends what `event` means to the game, if anything. `window_to_screen` maps SDL's window
  // coordinates to pixels of Window.width × Window.height.
  void translate(const SDL_Event& event, const Affine& window_to_screen,
                 std::vector<InputEvent>& out);

  // Appends what has changed with no event from SDL, such as where a resting mouse is on a screen
  // that has changed. Call it before a frame's events are translated.
  void catch_up(const Affine& window_to_screen, std::vector<InputEvent>& out);
  // Has the next `catch_up` tell a new game of the mouse and the gamepads.
  void restart() { restarted_ = true; }
  // While the system's text input is off, text is made from the keys.
  void set_system_types(bool on) { system_types_ = on; }

  // `low` and `high` are the strengths of the two motors, from 0 to 1. False if the pad is
  // missing or cannot rumble.
  bool rumble(int pad, double low, double high, double seconds);

 private:
  struct ClosePad {
    void operator()(SDL_Gamepad* pad) const;
  };

  void translate_composition(const SDL_Event& event, std::vector<InputEvent>& out);
  void translate_pad(const SDL_Event& event, std::vector<InputEvent>& out);
  void translate_touch(const SDL_Event& event, const Affine& window_to_screen,
                       std::vector<InputEvent>& out);
  std::optional<int> number_of(std::uint32_t joystick) const;
  void open_waiting_pads(std::vector<InputEvent>& out);

  bool has_gamepads_ = false;
  bool restarted_ = false;
  bool system_types_ = false;
  bool composing_ = false;
  std::optional<Vec2> mouse_;  // in SDL's window coordinates, unless a finger came after it
  Affine window_to_screen_;    // as of the last frame
  // A pad keeps its number for as long as it is plugged in, and a finger while it is down.
  std::array<std::unique_ptr<SDL_Gamepad, ClosePad>, max_pads> pads_;
  std::array<std::optional<std::uint64_t>, 10> fingers_;
};

}  // namespace gmr
