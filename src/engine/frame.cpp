// One frame, from its input to its picture. A module that works in each frame joins one of these
// phases by name, and a new phase is one more line here.

#include <algorithm>
#include <array>
#include <utility>

#include "engine/engine.hpp"
#include "engine/stopwatch.hpp"

namespace gmr {
namespace {

// Before the game's `on_resize`.
constexpr auto screen_phases = std::to_array<std::string_view>({
    "screen",  // the units of drawing follow the screen's shape
});

// In a frame that lost the focus, after the game's `on_focus_lost`.
constexpr auto focus_phases = std::to_array<std::string_view>({
    "focus lost",  // the top scene hears of it
});

constexpr auto input_phases = std::to_array<std::string_view>({
    "file watches",     // File.watch and Level#on_reload
    "player controls",  // Input.capture is answered, and on-screen controls drive their actions
    "before input",     // state machines note the state that they start the frame in
    "ui input",         // the blocks of the widgets that the player worked
    "input callbacks",  // Input.on
    "after input",      // state machines take their transitions
});

// Once for each fixed step that is due, before the game's `fixed_update`.
constexpr auto before_fixed_phases = std::to_array<std::string_view>({
    "before fixed step",  // rigid bodies go back to where the last step left them
});

// Once for each fixed step that is due, after the game's `fixed_update`.
constexpr auto fixed_phases = std::to_array<std::string_view>({
    "scene fixed_update",  // the top scene, and the overlays that ask for updates
    "fixed step",          // simulations that need a constant dt
});

// In every frame, after any fixed steps.
constexpr auto after_fixed_phases = std::to_array<std::string_view>({
    "interpolation",  // rigid bodies are placed between their last two steps
});

// After the game's `update`.
constexpr auto update_phases = std::to_array<std::string_view>({
    "scene update",  // the top scene, and the overlays that ask for updates
    "animation",     // timers, tweens and clips
    "sequences",     // after those, so that they go on in the frame in which what they await ends
    "bodies",        // they move, and hear of their hits
    "areas",         // enter, stay and exit events
    "cameras",       // they follow and shake
    "trails",        // they note where their transforms have got to
    "particles",     // last, so that they start from where their source has moved to
});

// After the game's `draw`. Each starts outside any camera.
constexpr auto draw_phases = std::to_array<std::string_view>({
    "scene draw",      // the top scene and the overlays
    "touch controls",  // the on-screen stick and buttons
    "ui draw",         // tooltips, and what is being dragged
    "debug draw",      // Debug.draw_areas
    "transition",      // the picture from before a change of scene, over all of the new one
});

// After every frame, even one that an error has cut short or paused, and once before the VM closes.
constexpr auto end_phases = std::to_array<std::string_view>({
    "end of frame",  // saves are written and sound is mixed; no game code may run
});

// These draw on the Overlay, above the game and the error screen.
constexpr auto overlay_phases = std::to_array<std::string_view>({
    "console",    // if it is open
    "inspector",  // F3
});

// Outside any frame, when the timeline has paused the game or lets it go on.
constexpr auto stage_phases = std::to_array<std::string_view>({
    "stage changed",  // the sound device is closed or opened, and a debugger follows
});

bool loses_focus(const InputEvent& event) { return event.kind == InputEvent::Kind::focus_lost; }

}  // namespace

void Engine::declare_phases() {
  using Names = std::span<const std::string_view>;
  for (const Names names :
       std::initializer_list<Names>{screen_phases, focus_phases, input_phases, before_fixed_phases,
                                    fixed_phases, after_fixed_phases, update_phases, draw_phases,
                                    end_phases, overlay_phases, stage_phases}) {
    phases_.declare(names);
  }
}

void Engine::frame(double seconds, std::span<const InputEvent> events) {
  if (tools_) tools_->frame_began();
  guard([&] { read_input(seconds, events); });
  if (!error_) {
    guard([&] {
      update(seconds);
      draw();
    });
  }
  guard([this] { end_frame(); });
  guard([this] { show(); });
}

void Engine::frame_or_raise(double seconds, std::span<const InputEvent> events) {
  watchdog_->watch();
  read_input(seconds, events);
  update(seconds);
  draw();
  end_frame();
  show();
}

void Engine::read_input(double seconds, std::span<const InputEvent> events) {
  text_input_.begin_frame(seconds, events);
  game_events_.clear();
  for (const InputEvent& event : events) {
    const bool is_layout =
        event.kind == InputEvent::Kind::resize || event.kind == InputEvent::Kind::safe_area;
    if (is_layout || !input_takers_.offer(event)) game_events_.push_back(event);
  }

  screen_.set_window(screen_.window(), window_.pixels());
  input_.begin_frame({});
  for (const InputEvent& event : game_events_) {
    input_.apply(event);
    if (event.kind == InputEvent::Kind::safe_area) known_window_ = {};  // for `on_resize`
    if (event.kind != InputEvent::Kind::resize) continue;
    const Size window{static_cast<int>(event.x), static_cast<int>(event.y)};
    window_.set_size(window);
    screen_.set_window(window, window_.pixels());
    input_.follow(screen_);
  }
}

void Engine::update(double seconds) {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::update);
  clock_.begin_frame(seconds);
  graphics_.leave_cameras();
  run(screen_phases, clock_.delta());
  notify_of_resize();
  run(input_phases, clock_.delta());
  // A hidden tab runs no frames, so the focus may be back already.
  if (std::any_of(game_events_.begin(), game_events_.end(), loses_focus)) {
    call_hook("on_focus_lost");
    run(focus_phases, clock_.delta());
  }
  while (clock_.take_fixed_step()) {
    run(before_fixed_phases, clock_.fixed_step());
    call_hook("fixed_update", clock_.fixed_step());
    run(fixed_phases, clock_.fixed_step());
  }
  run(after_fixed_phases, clock_.delta());
  call_hook("update", clock_.delta());
  run(update_phases, clock_.delta());
  if (things_.may_have_replaced_more()) end_replaced();
}

void Engine::draw() {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::draw);
  graphics_.new_pass();
  call_hook("draw");
  for (const std::string_view& phase : draw_phases) {
    graphics_.leave_cameras();
    run({&phase, 1}, clock_.delta());
  }
}

void Engine::end_frame() {
  run(end_phases, clock_.delta());
  things_.validate();
}

void Engine::show() {
  const double script_seconds = times_.update + times_.draw + times_.collection;
  average_script_seconds_ += (script_seconds - average_script_seconds_) * 0.05;

  overlay_.begin_frame(screen_);
  if (!state_.backstage) draw_overlay();
  render();
  if (tools_) tools_->frame_ended(times_);
  times_ = {};
  unheard_.clear();
}

void Engine::draw_overlay() {
  draw_error();
  // What the panels read is no part of the game, and a replay need not show them.
  const bool records = std::exchange(surroundings_.readings.on, false);
  // A game can break these, and the error screen must still be shown.
  guard([this] { run(overlay_phases, clock_.real_delta()); });
  surroundings_.readings.on = records;
  draw_composition();
}

void Engine::redraw() {
  overlay_.begin_frame(screen_);
  draw_overlay();
  renderer_.repeat_frame();
  renderer_.draw_over(overlay_.list());
}

void Engine::run(std::span<const std::string_view> phases, double dt) {
  for (const std::string_view phase : phases) {
    const ruby::Arena arena(vm_.mrb());
    phases_.run(phase, dt);
    if (tools_) tools_->phase_ended(phase);
  }
}

}  // namespace gmr
