#include "backends/sdl/window.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdlib>
#include <exception>

#include "backends/sdl/graphics_advice.hpp"
#include "base/error.hpp"

#ifdef __SANITIZE_ADDRESS__
// Keeps the graphics driver loaded, so that the leak check can tell its memory from ours.
extern "C" int dlclose(void* /*library*/) { return 0; }
#endif

namespace gmr {
namespace {

[[noreturn]] void fail_opengl() {
  const std::string_view reason = SDL_GetError();
  fail(Fault::state, "the graphics could not start", reason.empty() ? "" : text(" (", reason, ")"),
       ".\n", graphics_advice(SDL_GetPlatform()));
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

bool driver_is(std::string_view name) { return SDL_GetCurrentVideoDriver() == name; }

// Runs a callback for each of the expose events that SDL sends from inside a modal loop.
struct ModalWatch {
  static bool SDLCALL on_event(void* data, SDL_Event* event) {
    auto& self = *static_cast<ModalWatch*>(data);
    if (event->type != SDL_EVENT_WINDOW_EXPOSED || self.busy || self.failure) return true;
    self.busy = true;
    try {
      self.callback();
    } catch (const std::exception&) {
      self.failure = std::current_exception();  // it must not unwind through the system's frames
    }
    self.busy = false;
    return true;
  }

  FunctionRef<void()> callback;
  bool busy = false;
  std::exception_ptr failure;
};

}  // namespace

Window::Library::Library(bool headless) {
  // Ctrl-C must end a game that is stuck in a loop, and SDL would only queue an event for it.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // A field draws an input method's unfinished text in place. The system still lists candidates.
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
#ifdef __linux__
  // Trying Wayland where it cannot be would print an error that means nothing to the player.
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
#endif
  if (headless) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#if defined(_WIN32) || defined(__APPLE__) || defined(__EMSCRIPTEN__)
    // These have no EGL to draw off screen with, and always have room for a hidden window.
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    SDL_SetHint(SDL_HINT_MAC_BACKGROUND_APP, "1");  // no Dock icon, and the focus stays where it is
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
  const Size size = headless ? Size{16, 16} : wanted_size_;
  window_ = SDL_CreateWindow(
      "gmr", size.width, size.height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) fail_opengl();
  if (headless) return;
  set_size(size);
  devices_ = std::make_unique<InputDevices>();
  set_text_input(false, {});
  // SDL promises OpenGL on the main thread only. GLX and WGL allow any thread, macOS and the web
  // forbid it, and Wayland is untested. SDL reads a hint from the environment.
  allows_draw_thread_ =
      (driver_is("x11") || driver_is("windows")) && SDL_GetHintBoolean("GMR_DRAW_THREAD", true);
}

Window::~Window() { SDL_GL_DestroyContext(context_); }

void (*Window::find_gl_function(const char* name))() { return SDL_GL_GetProcAddress(name); }

void Window::pump(FunctionRef<void()> while_blocked) {
  if (headless_) return;
  if (!driver_is("windows")) return SDL_PumpEvents();
  ModalWatch watch{while_blocked};
  SDL_AddEventWatch(&ModalWatch::on_event, &watch);
  SDL_PumpEvents();
  SDL_RemoveEventWatch(&ModalWatch::on_event, &watch);
  if (watch.failure) std::rethrow_exception(watch.failure);
}

bool Window::is_closing() const { return !headless_ && SDL_HasEvent(SDL_EVENT_QUIT); }

bool Window::poll(const Screen& screen, std::vector<InputEvent>& events) {
  if (headless_) return true;
  const Affine to_screen =
      screen.window_to_screen() * Affine::scaling(Vec2{1, 1} / units_per_point());
  bool open = true;
  devices_->catch_up(to_screen, events);
  for (SDL_Event event;
       SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0;) {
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

void Window::reset() {
  set_cursor_visible(true);
  if (fullscreen_) set_fullscreen(false);
  if (!headless_) {
    if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MAXIMIZED) != 0) SDL_RestoreWindow(window_);
    SDL_SyncWindow(window_);
    devices_->restart();
  }
  set_size(Screen().window());
}

void Window::set_text_input(bool on, const std::optional<Rect>& caret) {
  if (headless_) return;
#ifdef __EMSCRIPTEN__
  on = true;  // there it takes no keys and shows no keyboard, and gives the layout's exact text
#endif
  // With no field, the candidates are listed by the corner where the engine shows the composition.
  if (const Rect area = caret.value_or(Rect{0, size().vec().y - 32, 1, 32});
      on && area != text_area_) {
    text_area_ = area;
    const auto units = [scale = units_per_point()](double points) {
      return static_cast<int>(std::lround(std::clamp(points * scale, -1e6, 1e6)));
    };
    const SDL_Rect rect{units(area.x), units(area.y), units(area.w), units(area.h)};
    SDL_SetTextInputArea(window_, &rect, 0);
  }
  // A press that is still queued must be read by the rule that it came under, or its text would be
  // lost or doubled. The change then waits for a frame.
  if (on == SDL_TextInputActive(window_) || SDL_HasEvent(SDL_EVENT_KEY_DOWN)) return;
  on ? SDL_StartTextInput(window_) : SDL_StopTextInput(window_);
  devices_->set_system_types(SDL_TextInputActive(window_));
}

// The main thread makes each change of vsync.
bool Window::can_present_from_any_thread() const {
  return allows_draw_thread_ && wanted_swap_interval_ == swap_interval_;
}

bool Window::make_current(bool current) {
  const bool done = SDL_GL_MakeCurrent(window_, current ? context_ : nullptr);
  // SDL does this by itself only for the threads that it made.
  if (!current && !SDL_IsMainThread()) SDL_CleanupTLS();
  return done;
}

bool Window::present() {
  if (headless_) return true;
  if (SDL_IsMainThread() && wanted_swap_interval_ != swap_interval_) {
    swap_interval_ = wanted_swap_interval_;
    SDL_GL_SetSwapInterval(swap_interval_);
  }
  return SDL_GL_SwapWindow(window_);
}

double Window::system_units_per_point() const {
  const double ratio = SDL_GetWindowDisplayScale(window_) / SDL_GetWindowPixelDensity(window_);
  return ratio > 0 && std::isfinite(ratio) ? ratio : 1;
}

double Window::units_per_point() const {
  const bool fills_monitor = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  return system_units_per_point() * (fills_monitor ? 1 : fit_);
}

double Window::share_that_fits(Size units) const {
  SDL_Rect room{};
  if (!SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(window_), &room)) return 1;
  if (units.width <= room.w && units.height <= room.h) return 1;
  // The title bar's size is unknown until the window is shown, and centring halves this margin.
  const double margin = 64 * system_units_per_point();
  const double share = std::min(room.w / units.vec().x, (room.h - margin) / units.vec().y);
  return share > 0 ? share : 1;
}

Size Window::size() const {
  if (headless_) return wanted_size_;
  Size units;
  SDL_GetWindowSize(window_, &units.width, &units.height);
  // Rounding to fewer units than points cannot be undone.
  if (fit_ < 1 && units == wanted_units_) return wanted_size_;
  return scaled(units, 1 / units_per_point());
}

Size Window::pixels() const {
  Size pixels = wanted_size_;
  if (!headless_) SDL_GetWindowSizeInPixels(window_, &pixels.width, &pixels.height);
  return pixels;
}

void Window::set_size(Size size) {
#ifdef __EMSCRIPTEN__
  const bool can_resize = false;  // the page sizes the canvas
#else
  const bool can_resize = !headless_;
#endif
  if (!can_resize) {
    wanted_size_ = size;
    return;
  }
  if (shown_ && size == this->size()) return;
  const double scale = system_units_per_point();
  wanted_size_ = size;
  fit_ = share_that_fits(scaled(size, scale));
  const Size units = scaled(size, scale * fit_);
  wanted_units_ = {std::max(units.width, 1), std::max(units.height, 1)};
  SDL_SetWindowSize(window_, wanted_units_.width, wanted_units_.height);
  if (!shown_ || fit_ < 1) {
    const auto centre =
        static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetDisplayForWindow(window_)));
    SDL_SetWindowPosition(window_, centre, centre);
  }
  SDL_SyncWindow(window_);
}

std::string Window::title() const { return SDL_GetWindowTitle(window_); }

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
