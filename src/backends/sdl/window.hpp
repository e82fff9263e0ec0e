#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backends/sdl/input_devices.hpp"
#include "base/function_ref.hpp"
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

  // Collects the system's events. Windows does not return from that while the window is dragged,
  // and calls `while_blocked` on a timer instead, which may use everything here but `pump`.
  void pump(FunctionRef<void()> while_blocked);
  // Appends what has been collected since the last call. Returns false once the user has closed it.
  bool poll(const Screen& screen, std::vector<InputEvent>& events);
  // Whether the next `poll` will say that the user has closed it.
  bool is_closing() const;
  // It starts hidden, so that a game can set its size and title unseen.
  void show();
  // Gives it the size, mode and cursor that a new window has.
  void reset();
  // Turns the system's text input on or off. `caret` is in points. Call it after each frame.
  void set_text_input(bool on, const std::optional<Rect>& caret);
  // Takes effect at the next `present`.
  void set_vsync(bool on) { wanted_swap_interval_ = on ? 1 : 0; }

  // While the first is true, another thread may call the other two, which say whether they worked.
  bool can_present_from_any_thread() const;
  bool make_current(bool current);
  bool present();

  Size size() const;
  Size pixels() const override;
  // A size that the monitor has no room for keeps its points, which are shown smaller.
  void set_size(Size size) override;
  std::string title() const;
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
  double system_units_per_point() const;
  // The same, less what the window was shrunk by to fit the monitor.
  double units_per_point() const;
  // The share of a size, in SDL's units, that the monitor has room for: at most 1.
  double share_that_fits(Size units) const;

  Library library_;
  bool headless_;
  SDL_Window* window_ = nullptr;
  SDL_GLContextState* context_ = nullptr;
  std::unique_ptr<InputDevices> devices_;
  // What `set_size` was last given, what that came to in SDL's units, and the share of it that
  // fits.
  Size wanted_size_ = Screen().window();
  Size wanted_units_;
  double fit_ = 1;
  bool allows_draw_thread_ = false;
  std::optional<Rect> text_area_;  // as SDL was last told
  bool shown_ = false;
  int wanted_swap_interval_ = -1;
  int swap_interval_ = -1;
  bool fullscreen_ = false;
  bool cursor_visible_ = true;
};

}  // namespace gmr
