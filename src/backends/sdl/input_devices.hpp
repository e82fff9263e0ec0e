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

  // `low` and `high` are the strengths of the two motors, from 0 to 1. False if the pad is
  // missing or cannot rumble.
  bool rumble(int pad, double low, double high, double seconds);

 private:
  struct ClosePad {
    void operator()(SDL_Gamepad* pad) const;
  };

  void translate_pad(const SDL_Event& event, std::vector<InputEvent>& out);
  void translate_touch(const SDL_Event& event, const Affine& window_to_screen,
                       std::vector<InputEvent>& out);
  std::optional<int> number_of(std::uint32_t joystick) const;
  void open_waiting_pads(std::vector<InputEvent>& out);

  bool has_gamepads_ = false;
  // A pad keeps its number for as long as it is plugged in, and a finger while it is down.
  std::array<std::unique_ptr<SDL_Gamepad, ClosePad>, max_pads> pads_;
  std::array<std::optional<std::uint64_t>, 10> fingers_;
};

}  // namespace gmr
