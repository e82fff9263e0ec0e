#pragma once

#include <functional>

#include "base/clock.hpp"
#include "base/function_ref.hpp"
#include "base/run_state.hpp"
#include "engine/engine_tools.hpp"
#include "engine/game_window.hpp"
#include "engine/host.hpp"
#include "engine/recorded_files.hpp"
#include "engine/script_loader.hpp"
#include "modules/input/input_state.hpp"
#include "modules/input/input_takers.hpp"
#include "modules/input/text_input.hpp"
#include "modules/text/overlay.hpp"
#include "script/call.hpp"
#include "script/game_state.hpp"
#include "script/subsystem.hpp"
#include "script/watchdog.hpp"

namespace gmr {

class Engine;
class Transform;

struct EngineDef {
  Project project;
  // Set by the developer's tool, and null in an exported game.
  std::function<std::unique_ptr<EngineTools>(Engine&)> make_tools;
  bool reloadable = false;
  std::uint64_t seed = 0;
  double frame_time_limit = 0;
  ruby::Stress stress = ruby::Stress::none;
  jit::Mode jit = jit::Mode::on;

  // Whether a busy frame may be drawn on a second thread while the next one runs.
  bool may_draw_ahead = false;
  // Called after each change of the data root.
  void (*on_data_changed)() = nullptr;

  // Whether `private`, `protected`, private constants and frozen literals are enforced.
  bool strict = false;
  // If they are not, whether the first breach gets a warning.
  bool warns_of_lenience = false;
  // With none, the host's. They outlive the engine.
  Surroundings* surroundings = nullptr;
};

// One run of a game, and the owner of everything in it. It reads no clock and no device: a driver
// gives it each frame's time and input. An error in the game pauses it and never escapes.
class Engine {
 public:
  // With an `earlier` engine, this one takes over its VM and erases the game there, so that Ruby
  // that is running, such as a test, goes on with a new game. The earlier one must not run again.
  Engine(Host& host, EngineDef def, std::unique_ptr<Engine> earlier = nullptr);
  ~Engine();

  // Evaluates the scripts and runs `init`.
  void start();
  void frame(double seconds, std::span<const InputEvent> events);
  // The same for a caller that is itself inside Ruby, where the game's errors raise.
  void frame_or_raise(double seconds, std::span<const InputEvent> events);
  // Unloads the scenes.
  void quit();
  // Writes what the game has stored. Call it last.
  void close();

  // Whether the first `init` has run to its end. Until then there is no game for a reload to keep.
  bool has_started() const { return has_started_; }
  // Starts the scripts again over the objects that live, which also ends a pause.
  void reload();
  void asset_changed(const std::string& path);

  // Backstage, it prints nothing, makes no sound and leaves the window alone, and what it draws is
  // seen only if its renderer is asked for it. It must have a renderer of its own.
  void set_backstage(bool backstage);
  // Draws the last frame again, and the console and the inspector over it. The game does not move.
  void redraw();

  // Of the game's state. It is the same on every platform, and takes a bounded time.
  std::uint32_t checksum();
  // Call it inside Vm::protect. GameState::walk has the arguments.
  std::vector<ruby::GameState::Found> walk_state(std::size_t most, std::size_t widest);
  const ruby::GameState& game_state() const { return *game_state_; }

  // What has paused the game.
  const std::optional<ErrorReport>& error() const { return error_; }
  // That, or what kept the last change from being applied.
  const std::optional<ErrorReport>& last_error() const { return error_ ? error_ : banner_; }
  const RunState& state() const { return state_; }
  const Clock& clock() const { return clock_; }
  const Screen& screen() const { return screen_; }
  const TextInput& text_input() const { return text_input_; }
  const EngineDef& def() const { return def_; }
  ruby::Vm& vm() { return vm_; }
  Renderer& renderer() { return renderer_; }
  Surroundings& surroundings() { return surroundings_; }

  mrb_value stats();
  // Saves this frame, once it is drawn, to a path in the data root.
  void request_screenshot(std::string_view path);

 private:
  // engine.cpp
  void bind();
  void boot();
  void end_replaced();
  // Runs game code, and logs the error if there is one.
  std::optional<ErrorReport> attempt(FunctionRef<void()> body);
  // The same, and the first error pauses the game.
  void guard(FunctionRef<void()> body);
  // Calls a top-level method of the game, if it has one by that name.
  template <class... Arguments>
  void call_hook(std::string_view name, Arguments... arguments) {
    const ruby::Arena arena(vm_.mrb());
    const ruby::Symbol hook{vm_.symbol(name)};
    if (mrb_respond_to(vm_.mrb(), vm_.main(), hook.id))
      ruby::call(vm_, vm_.main(), hook, arguments...);
  }

  // frame.cpp
  void declare_phases();
  void read_input(double seconds, std::span<const InputEvent> events);
  void update(double seconds);
  void draw();
  void end_frame();
  void show();
  void draw_overlay();
  void run(std::span<const std::string_view> phases, double dt);

  // present.cpp
  void notify_of_resize();
  void draw_error();
  void draw_composition();
  void render();
  bool should_draw_ahead();

  // Natives are destroyed with the VM and may use any service, so the VM comes after them all.
  std::unique_ptr<Engine> earlier_;
  Host& host_;
  EngineDef def_;
  Surroundings& surroundings_;
  Renderer& renderer_;
  RunState state_;
  GameWindow window_;
  std::string unheard_;  // what it has printed backstage
  Log log_;
  Clock clock_;
  Screen screen_;
  RecordedFiles files_;
  InputState input_;
  InputTakers input_takers_;
  TextInput text_input_;
  RunningThings things_;
  Graphics graphics_;
  TextPainter text_;
  Overlay overlay_;
  ScriptLoader loader_;
  Phases phases_;
  // A module may use those before it, so they are destroyed in reverse.
  struct Subsystems : std::vector<std::unique_ptr<bindings::Subsystem>> {
    ~Subsystems() {
      while (!empty()) pop_back();
    }
  } subsystems_;
  std::unique_ptr<ruby::Vm> own_vm_;
  ruby::Vm& vm_;
  std::unique_ptr<Watchdog> watchdog_;
  std::unique_ptr<ruby::GameState> game_state_;
  std::unique_ptr<EngineTools> tools_;

  bool has_started_ = false;
  std::optional<ErrorReport> error_;
  std::optional<ErrorReport> banner_;
  std::string banner_asset_;

  FrameTimes times_;
  double average_script_seconds_ = 0;
  std::vector<InputEvent> game_events_;
  std::vector<std::string> screenshots_;
  // As of the last `on_resize`.
  Size known_size_;
  Size known_window_;
  int draw_calls_ = 0;
  std::int64_t sprites_drawn_ = 0;
};

// That of a Transform2D or a Sprite, or else null.
const Transform* transform_in(mrb_value value);

// Binds System, which needs the engine itself.
void bind_system(ruby::Vm& vm);

}  // namespace gmr
