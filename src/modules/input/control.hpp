#pragma once

#include <string>
#include <variant>

#include "modules/input/keys.hpp"

namespace gmr {

enum class Device : std::uint8_t { keyboard, mouse, gamepad, touch };

// Anything that an action can be bound to.
using Control = std::variant<Key, MouseButton, PadButton>;

inline Device device_of(const Control& control) { return static_cast<Device>(control.index()); }

// One list of names covers them all: "a" is a key, "mouse_left" and "gamepad_a" are buttons. Games
// store these names.
std::string name_of_control(const Control& control);
// Throws an error with the nearest name if there is no such control.
Control control_named(std::string_view name);

// For the player to read, in English. A key's is that of a US layout.
std::string us_label_of(const Control& control);

}  // namespace gmr
