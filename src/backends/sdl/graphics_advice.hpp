#pragma once

#include <string_view>

namespace gmr {

// What a player can do about graphics that would not start. `platform` is SDL's name for it.
constexpr std::string_view graphics_advice(std::string_view platform) {
  if (platform == "Emscripten") {
    return "This game needs WebGL 2, which this browser lacks or has turned off.\n"
           "Turn on hardware acceleration in its settings, update it, or try another browser.";
  }
  if (platform == "Windows") {
    return "This game needs OpenGL 3.3. Install the newest graphics driver from Intel, AMD or "
           "NVIDIA.\nA remote desktop or a virtual machine may have none.";
  }
  if (platform == "macOS") {
    return "This game needs OpenGL 3.3. Update macOS, and restart the Mac.\n"
           "A virtual machine may have none.";
  }
  return "This game needs OpenGL 3.3. Install or update the graphics driver.\n"
         "On Debian or Ubuntu, Mesa draws without a GPU too:\n"
         "  sudo apt install libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri";
}

}  // namespace gmr
