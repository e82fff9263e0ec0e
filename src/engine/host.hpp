#pragma once

#include "backends/gl/renderer.hpp"
#include "backends/sdl/sdl_desktop.hpp"
#include "backends/sdl/window.hpp"
#include "engine/surroundings.hpp"

namespace gmr {

// What lasts longer than one run of a game: a restart or the next test keeps the same window. It
// is also the surroundings of an engine that is given none.
struct Host : Surroundings {
  class Surface final : public GlSurface {
   public:
    explicit Surface(Window& window) : window_(window) {}
    bool make_current(bool current) override { return window_.make_current(current); }
    bool present() override { return window_.present(); }

   private:
    Window& window_;
  };

  explicit Host(bool headless)
      : window(headless), surface(window), renderer(&Window::find_gl_function, surface, headless) {}

  Window window;
  Surface surface;
  Renderer renderer;
  SdlDesktop system_desktop;
};

}  // namespace gmr
