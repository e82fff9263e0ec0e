#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "modules/input/keys.hpp"

namespace gmr {

// What SDL's numbers mean to us. Each gives nothing for a control that has no name here.
std::optional<Key> key_from_sdl(int scancode);
std::optional<MouseButton> mouse_button_from_sdl(int button);
std::optional<PadButton> pad_button_from_sdl(int button);
std::optional<PadAxis> pad_axis_from_sdl(int axis);

// What the key types by the player's layout, with no input method or dead keys. It may be empty.
std::string text_of_key(int scancode, std::uint16_t modifiers);

}  // namespace gmr
