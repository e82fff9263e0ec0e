// The engine's dealings with the window: its size, and getting a frame's drawing onto it.

#include "engine/engine.hpp"
#include "engine/error_screen.hpp"
#include "engine/stopwatch.hpp"

namespace gmr {

void Engine::notify_of_resize() {
  const Size size = screen_.size();
  if (size == known_size_ && screen_.window() == known_window_) return;
  known_size_ = size;
  known_window_ = screen_.window();
  call_hook("on_resize", size.width, size.height);
  for (const auto& subsystem : subsystems_) subsystem->resized(size.width, size.height);
}

// Drawing ahead can delay the picture by a frame, so it is for games that need the time.
bool Engine::should_draw_ahead() {
  constexpr double half_a_frame = 1.0 / 120;
  const bool needs_time =
      clock_.target_fps() == Clock::uncapped || average_script_seconds_ > half_a_frame;
  return def_.may_draw_ahead && needs_time && screenshots_.empty() &&
         host_.window.can_present_from_any_thread() && overlay_.list().quads().empty();
}

void Engine::render() {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::draw);
  Renderer& renderer = renderer_;
  if (error_) graphics_.reset();
  DrawList& list = graphics_.frame_list();
  const auto ahead = should_draw_ahead() ? renderer.draw_ahead(list, screen_) : std::nullopt;
  draw_calls_ = ahead ? *ahead : renderer.draw_frame(list, screen_);
  sprites_drawn_ = graphics_.sprites_drawn();
  graphics_.reset();
  if (ahead) return;
  for (const std::string& path : std::exchange(screenshots_, {})) {
    files_.write(Root::data, path, encode_png(renderer.read_window()));
  }
  renderer.draw_over(overlay_.list());
  renderer.end_frame();
}

// The system leaves this to us, and a game that only reads Input.text does not draw it.
void Engine::draw_composition() {
  if (!text_input_.has_unshown_composition()) return;
  constexpr double size = 20;
  constexpr double padding = 6;
  guard([this] {
    const std::string& words = text_input_.composition().text;
    const Vec2 box = overlay_.measure(words, size) + Vec2{2 * padding, 2 * padding};
    const double top = overlay_.size().y - box.y;
    overlay_.fill({0, top, box.x, box.y}, theme::panel);
    overlay_.write(words, {padding, top + padding}, size, theme::ink);
  });
}

void Engine::draw_error() {
  if (error_) {
    draw_error_screen(overlay_, *error_,
                      def_.reloadable ? "Save a script to go on from here, or press F5 to restart."
                                      : "The game has stopped.");
  } else if (banner_) {
    draw_error_banner(overlay_, *banner_);
  }
}

}  // namespace gmr
