#include <algorithm>

#include "modules/graphics/graphics.hpp"
#include "modules/input/input_state.hpp"
#include "modules/window/window_control.hpp"
#include "script/binder.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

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
double ui_short_side(Screen& screen) { return std::min(ui_width(screen), ui_height(screen)); }
Rect safe_area(Screen& screen, InputState& input) { return input.safe_area(screen); }

// Keeps Window.ui_short_side true, as the screen changes its shape.
struct UiFit final : Subsystem {
  std::optional<double> short_side;

  void apply(Screen& screen) const {
    if (!short_side) return;
    const Vec2 size = screen.size().vec();
    screen.set_ui_height(*short_side * std::max(1.0, size.y / size.x));
  }
};

// Each of these changes what a unit of drawing is, so what is drawn next is in a new pass.

void set_size(WindowControl& window, Screen& screen, Graphics& graphics, InputState& input,
              UiFit& fit, int w, int h) {
  window.set_size(Screen::checked({w, h}));
  screen.set_window({w, h}, window.pixels());
  input.follow(screen);
  fit.apply(screen);
  graphics.new_pass();
}

void set_virtual(Screen& screen, Graphics& graphics, InputState& input, UiFit& fit, int w, int h,
                 VirtualOptions options) {
  screen.set_virtual({w, h}, options.integer);
  input.follow(screen);
  fit.apply(screen);
  graphics.new_pass();
}

void clear_virtual(Screen& screen, Graphics& graphics, InputState& input, UiFit& fit) {
  screen.clear_virtual();
  input.follow(screen);
  fit.apply(screen);
  graphics.new_pass();
}

void set_ui_height(Screen& screen, Graphics& graphics, UiFit& fit, std::optional<double> units) {
  screen.set_ui_height(units);
  fit.short_side.reset();
  graphics.new_pass();
}

void set_ui_short_side(Screen& screen, Graphics& graphics, UiFit& fit,
                       std::optional<double> units) {
  if (units) positive(*units, "ui_short_side");
  screen.set_ui_height(units);
  fit.short_side = units;
  fit.apply(screen);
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
  auto fit = std::make_unique<UiFit>();
  vm.provide(*fit);
  vm.service<Phases>().join(
      "screen", [&it = *fit, &screen = vm.service<Screen>()](double /*dt*/) { it.apply(screen); });
  Module(vm, "Window")
      .function<&width>("width")
      .function<&height>("height")
      .function<&actual_width>("actual_width")
      .function<&actual_height>("actual_height")
      .function<&ui_width>("ui_width")
      .property<&ui_height, &set_ui_height>("ui_height")
      .property<&ui_short_side, &set_ui_short_side>("ui_short_side")
      .function<&safe_area>("safe_area")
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
  return fit;
}

}  // namespace gmr::bindings
