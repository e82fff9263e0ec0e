#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "backends/sdl/input_devices.hpp"
#include "files/image.hpp"
#include "modules/graphics/screen.hpp"
#include "modules/input/input_event.hpp"
#include "modules/input/rumbler.hpp"
#include "modules/window/window_control.hpp"

struct SDL_GLContextState;
struct SDL_Window;

namespace gmr {

// The system's window, with its OpenGL context current. Its size is in points, which a HiDPI
// display shows with more than one pixel each. A headless one needs no display and shows nothing.
class Window final : public WindowControl, public Rumbler {
 public:
  // Throws an error that says what to do if there is no display or no OpenGL.
  explicit Window(bool headless);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  static void (*find_gl_function(const char* name))();
  bool headless() const { return headless_; }
  void rumble(int pad, double strength, double seconds) override;

  // Appends what has happened since the last call. Returns false once the user has closed it.
  bool poll(const Screen& screen, std::vector<InputEvent>& events);
  // It starts hidden, so that a game can set its size and title unseen.
  void show();
  // Takes effect at the next `present`.
  void set_vsync(bool on) { wanted_swap_interval_ = on ? 1 : 0; }

  // Where the first is true, another thread may call the other two.
  bool can_present_from_any_thread() const;
  void make_current(bool current);
  void present();

  Size size() const;
  Size pixels() const override;
  void set_size(Size size) override;
  void set_title(const std::string& title) override;
  void set_icon(const Image& image);
  bool fullscreen() const override { return fullscreen_; }
  void set_fullscreen(bool on) override;
  bool cursor_visible() const override { return cursor_visible_; }
  void set_cursor_visible(bool visible) override;

  std::vector<Monitor> monitors() const override;
  // Of the monitor that it is on, or 0 if unknown.
  double refresh_rate() const;

 private:
  // Starts SDL, and ends it last of all, even if the constructor throws.
  struct Library {
    explicit Library(bool headless);
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  // SDL's window units in a point: 1 where the system scales for us, more where it does not.
  double units_per_point() const;

  Library library_;
  bool headless_;
  SDL_Window* window_ = nullptr;
  SDL_GLContextState* context_ = nullptr;
  std::unique_ptr<InputDevices> devices_;
  Size headless_size_{800, 600};
  bool shown_ = false;
  std::atomic<int> wanted_swap_interval_ = -1;
  int swap_interval_ = -1;
  bool fullscreen_ = false;
  bool cursor_visible_ = true;
};

}  // namespace gmr
