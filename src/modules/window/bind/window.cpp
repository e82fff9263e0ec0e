#include "modules/graphics/graphics.hpp"
#include "modules/input/input_state.hpp"
#include "modules/window/window_control.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"

namespace gmr::ruby {

struct VirtualOptions {
  bool integer = false;
};

template <>
struct Keywords<VirtualOptions> {
  static constexpr std::array list{keyword<&VirtualOptions::integer>("integer")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

int width(Screen& screen) { return screen.size().width; }
int height(Screen& screen) { return screen.size().height; }
int actual_width(Screen& screen) { return screen.window().width; }
int actual_height(Screen& screen) { return screen.window().height; }
double ui_width(Screen& screen) { return screen.size().width / screen.ui_scale(); }
double ui_height(Screen& screen) { return screen.size().height / screen.ui_scale(); }

// Each of these changes what a unit of drawing is, so what is drawn next is in a new pass.

void set_size(WindowControl& window, Screen& screen, Graphics& graphics, InputState& input, int w,
              int h) {
  window.set_size(Screen::checked({w, h}));
  screen.set_window({w, h}, window.pixels());
  input.follow(screen);
  graphics.new_pass();
}

void set_virtual(Screen& screen, Graphics& graphics, InputState& input, int w, int h,
                 VirtualOptions options) {
  screen.set_virtual({w, h}, options.integer);
  input.follow(screen);
  graphics.new_pass();
}

void clear_virtual(Screen& screen, Graphics& graphics, InputState& input) {
  screen.clear_virtual();
  input.follow(screen);
  graphics.new_pass();
}

void set_ui_height(Screen& screen, Graphics& graphics, std::optional<double> units) {
  screen.set_ui_height(units);
  graphics.new_pass();
}

template <Filter Mode>
void set_filter(Screen& screen, Graphics& graphics) {
  screen.set_filter(Mode);
  graphics.new_pass();
}

void toggle_fullscreen(WindowControl& window) { window.set_fullscreen(!window.fullscreen()); }

using Index = std::optional<int>;

Monitor monitor(const WindowControl& window, Index index) {
  const std::vector<Monitor> monitors = window.monitors();
  const int i = index.value_or(0);
  if (i < 0 || i >= std::ssize(monitors)) {
    fail(Fault::argument, "there is no monitor ", i, "; monitor_count is ", monitors.size());
  }
  return monitors[i];
}

std::size_t monitor_count(WindowControl& window) { return window.monitors().size(); }
int monitor_width(WindowControl& window, Index i) { return monitor(window, i).size.width; }
int monitor_height(WindowControl& window, Index i) { return monitor(window, i).size.height; }
std::string monitor_name(WindowControl& window, Index i) { return monitor(window, i).name; }
long monitor_refresh_rate(WindowControl& window, Index i) {
  const double rate = monitor(window, i).refresh_rate;
  return rate > 0 ? std::lround(rate) : 60;
}

}  // namespace

std::unique_ptr<Subsystem> bind_window(Vm& vm) {
  Module(vm, "Window")
      .function<&width>("width")
      .function<&height>("height")
      .function<&actual_width>("actual_width")
      .function<&actual_height>("actual_height")
      .function<&ui_width>("ui_width")
      .property<&ui_height, &set_ui_height>("ui_height")
      .function<&set_size>("set_size")
      .function<&WindowControl::set_title>("set_title")
      .function<&WindowControl::fullscreen>("fullscreen?")
      .function<&WindowControl::set_fullscreen>("fullscreen=")
      .function<&toggle_fullscreen>("toggle_fullscreen")
      .function<&set_virtual>("set_virtual_resolution")
      .function<&clear_virtual>("clear_virtual_resolution")
      .function<&Screen::is_virtual>("virtual_resolution?")
      .function<&set_filter<Filter::point>>("set_filter_point")
      .function<&set_filter<Filter::bilinear>>("set_filter_bilinear")
      .function<&monitor_count>("monitor_count")
      .function<&monitor_width>("monitor_width")
      .function<&monitor_height>("monitor_height")
      .function<&monitor_refresh_rate>("monitor_refresh_rate")
      .function<&monitor_name>("monitor_name")
      .function<&InputState::focused>("focused?")
      .function<&WindowControl::cursor_visible>("cursor_visible?")
      .function<&WindowControl::set_cursor_visible>("cursor_visible=");
  return nullptr;
}

}  // namespace gmr::bindings
