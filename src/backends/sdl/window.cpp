#include "backends/sdl/window.hpp"

#include <SDL3/SDL.h>

#include <cstdlib>

#include "base/error.hpp"

#ifdef __SANITIZE_ADDRESS__
// Keeps the graphics driver loaded, so that the leak check can tell its memory from ours.
extern "C" int dlclose(void* /*library*/) { return 0; }
#endif

namespace gmr {
namespace {

[[noreturn]] void fail_opengl() {
  fail(
      Fault::state, "OpenGL 3.3 is not available (", SDL_GetError(), ").\n",
      "Install or update the graphics driver. On Debian or Ubuntu, Mesa draws without a GPU too:\n",
      "  sudo apt install libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri");
}

void request_context() {
#ifdef __EMSCRIPTEN__
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
#else
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
#endif
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
}

Size scaled(Size size, double factor) {
  return {static_cast<int>(std::lround(size.width * factor)),
          static_cast<int>(std::lround(size.height * factor))};
}

}  // namespace

Window::Library::Library(bool headless) {
  // Ctrl-C must end a game that is stuck in a loop, and SDL would only queue an event for it.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
#ifdef __linux__
  // Trying Wayland where it cannot be would print an error that means nothing to the player.
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
#endif
  if (headless) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#if defined(_WIN32) || defined(__EMSCRIPTEN__)
    // These have no EGL to draw off screen with, and always have room for a hidden window.
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
#endif
  }
#ifdef _WIN32
  // Held for good. SDL would unload it on quitting, while wine's version still runs a thread.
  if (!headless) SDL_LoadObject("xinput1_4.dll");
#endif
  const bool started = SDL_Init(SDL_INIT_VIDEO);
  if (!started || (!headless && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen")) {
    const std::string reason = started ? "" : text(" (", SDL_GetError(), ")");
    SDL_Quit();
    fail(Fault::state, "there is no display to open a window on", reason,
         ".\nAdd --headless to run without one.");
  }
}

Window::Library::~Library() { SDL_Quit(); }

Window::Window(bool headless) : library_(headless), headless_(headless) {
  request_context();
  const Size size = headless ? Size{16, 16} : headless_size_;
  window_ = SDL_CreateWindow(
      "gmr", size.width, size.height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) fail_opengl();
  if (headless) return;
  if (units_per_point() != 1) set_size(size);
  SDL_StartTextInput(window_);
  devices_ = std::make_unique<InputDevices>();
}

Window::~Window() { SDL_GL_DestroyContext(context_); }

void (*Window::find_gl_function(const char* name))() { return SDL_GL_GetProcAddress(name); }

bool Window::poll(const Screen& screen, std::vector<InputEvent>& events) {
  if (headless_) return true;
  const Affine to_screen =
      screen.window_to_screen() * Affine::scaling(Vec2{1, 1} / units_per_point());
  bool open = true;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) open = false;
    if (event.type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN) fullscreen_ = true;
    if (event.type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN) fullscreen_ = false;
    devices_->translate(event, to_screen, events);
  }
  if (const Size now = size(); now != screen.window() && now.width > 0 && now.height > 0) {
    InputEvent& resize = events.emplace_back();
    resize.kind = InputEvent::Kind::resize;
    resize.x = now.width;
    resize.y = now.height;
  }
  return open;
}

void Window::rumble(int pad, double strength, double seconds) {
  if (devices_ != nullptr) devices_->rumble(pad, strength, strength, seconds);
}

void Window::show() {
  if (!headless_ && !shown_) SDL_ShowWindow(window_);
  shown_ = true;
}

// macOS and the web forbid it, and Wayland is untested.
bool Window::can_present_from_any_thread() const {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return !headless_ && (driver == "x11" || driver == "windows");
}

void Window::make_current(bool current) {
  SDL_GL_MakeCurrent(window_, current ? context_ : nullptr);
  // SDL does this by itself only for the threads that it made.
  if (!current && !SDL_IsMainThread()) SDL_CleanupTLS();
}

void Window::present() {
  if (headless_) return;
  if (const int wanted = wanted_swap_interval_; wanted != swap_interval_) {
    swap_interval_ = wanted;
    SDL_GL_SetSwapInterval(wanted);
  }
  SDL_GL_SwapWindow(window_);
}

double Window::units_per_point() const {
  const double ratio = SDL_GetWindowDisplayScale(window_) / SDL_GetWindowPixelDensity(window_);
  return ratio > 0 && std::isfinite(ratio) ? ratio : 1;
}

Size Window::size() const {
  if (headless_) return headless_size_;
  Size units;
  SDL_GetWindowSize(window_, &units.width, &units.height);
  return scaled(units, 1 / units_per_point());
}

Size Window::pixels() const {
  Size pixels = headless_size_;
  if (!headless_) SDL_GetWindowSizeInPixels(window_, &pixels.width, &pixels.height);
  return pixels;
}

void Window::set_size(Size size) {
  headless_size_ = size;
#ifdef __EMSCRIPTEN__
  return;  // the page sizes the canvas
#endif
  if (headless_ || size == this->size()) return;
  const Size units = scaled(size, units_per_point());
  SDL_SetWindowSize(window_, units.width, units.height);
  if (!shown_) SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  SDL_SyncWindow(window_);
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }

void Window::set_icon(const Image& image) {
  std::vector<std::uint8_t> pixels = image.pixels;
  SDL_Surface* surface = SDL_CreateSurfaceFrom(image.width, image.height, SDL_PIXELFORMAT_RGBA32,
                                               pixels.data(), image.width * 4);
  SDL_SetWindowIcon(window_, surface);
  SDL_DestroySurface(surface);
}

void Window::set_fullscreen(bool on) {
  fullscreen_ = on;
  if (!headless_) SDL_SetWindowFullscreen(window_, on);
}

void Window::set_cursor_visible(bool visible) {
  cursor_visible_ = visible;
  visible ? SDL_ShowCursor() : SDL_HideCursor();
}

std::vector<Monitor> Window::monitors() const {
  int count = 0;
  SDL_DisplayID* displays = SDL_GetDisplays(&count);
  std::vector<Monitor> monitors;
  for (int i = 0; i < count; ++i) {
    const SDL_DisplayMode* mode = SDL_GetDesktopDisplayMode(displays[i]);
    const char* name = SDL_GetDisplayName(displays[i]);
    if (mode == nullptr) continue;
    monitors.push_back({name != nullptr ? name : "", {mode->w, mode->h}, mode->refresh_rate});
  }
  SDL_free(displays);
  return monitors;
}

double Window::refresh_rate() const {
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_));
  return mode != nullptr ? mode->refresh_rate : 0;
}

}  // namespace gmr
