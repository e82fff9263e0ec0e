#pragma once

#include "platform/window.hpp"
#include "render/renderer.hpp"

namespace gmr {

// What lasts longer than one run of a game: a restart or the next test keeps the same window.
struct Host {
  explicit Host(bool headless) : window(headless), renderer(&Window::find_gl_function, headless) {}

  Window window;
  Renderer renderer;
};

}  // namespace gmr
