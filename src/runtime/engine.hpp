#pragma once

#include "assets/files.hpp"
#include "bindings/subsystem.hpp"
#include "core/clock.hpp"
#include "core/input/input_state.hpp"
#include "core/run_state.hpp"
#include "core/transform.hpp"
#include "runtime/error_report.hpp"
#include "runtime/host.hpp"
#include "runtime/overlay/inspector.hpp"
#include "runtime/scripts/method_ledger.hpp"
#include "runtime/scripts/profiler.hpp"
#include "runtime/scripts/script_loader.hpp"
#include "runtime/scripts/watchdog.hpp"

namespace gmr {

struct EngineDef {
  Project project;
  // Run by the developer's tool: it has the console, the inspector and a frame time limit.
  bool development = true;
  bool reloadable = false;
  std::uint64_t seed = 0;
  double frame_time_limit = Watchdog::default_limit;
  ruby::Stress stress = ruby::Stress::none;
  bool profile = false;
  // Whether a busy frame may be drawn on a second thread while the next one runs.
  bool may_draw_ahead = false;
  // Called after each change of the data root.
  void (*on_data_changed)() = nullptr;
};

// One run of a game, and the owner of everything in it. It reads no clock and no device: a driver
// gives it each frame's time and input. An error in the game pauses it and never escapes.
class Engine {
 public:
  Engine(Host& host, EngineDef def);
  ~Engine();

  // Evaluates the scripts and runs `init`.
  void start();
  void frame(double seconds, std::span<const InputEvent> events);
  // The same for a caller that is itself inside Ruby, where the game's errors raise.
  void frame_or_raise(double seconds, std::span<const InputEvent> events);
  // Unloads the scenes.
  void quit();
  // Writes what the game has stored, and the profile. Call it last.
  void close();

  // Whether the first `init` has run to its end. Until then there is no game for a reload to keep.
  bool has_started() const { return has_started_; }
  // Starts the scripts again over the objects that live, which also ends a pause.
  void reload();
  void asset_changed(const std::string& path);

  // What has paused the game.
  const std::optional<ErrorReport>& error() const { return error_; }
  // That, or what kept the last change from being applied.
  const std::optional<ErrorReport>& last_error() const { return error_ ? error_ : banner_; }
  const RunState& state() const { return state_; }
  const Clock& clock() const { return clock_; }
  const Screen& screen() const { return screen_; }
  ruby::Vm& vm() { return vm_; }

  mrb_value stats();
  // Saves this frame, once it is drawn, to a path in the data root.
  void request_screenshot(std::string_view path);

 private:
  void bind();
  void boot();

  void read_input(std::span<const InputEvent> events);
  void play(double seconds);
  void tell_of_resize();
  void update();
  void draw();
  void show();
  void draw_overlay();
  void draw_inspector();
  void render();
  bool should_draw_ahead();
  void step(bindings::Phase phase);
  template <class... Arguments>
  void call_hook(std::string_view name, Arguments... arguments);

  // Runs game code, and writes out the error if there is one.
  template <class Body>
  std::optional<ErrorReport> attempt(Body body);
  // The same, and the first error pauses the game.
  template <class Body>
  void guard(Body body);

  // Natives are destroyed with the VM and may use any service, so the VM comes after them all.
  Host& host_;
  EngineDef def_;
  RunState state_;
  Log log_;
  Clock clock_;
  Screen screen_;
  Files files_;
  InputState input_;
  InputDevicesSlot devices_;
  TransformWorld transforms_;
  RunningThings things_;
  Graphics graphics_;
  TextPainter text_;
  Overlay overlay_;
  ScriptLoader loader_;
  MethodLedger ledger_;
  std::vector<std::unique_ptr<bindings::Subsystem>> subsystems_;
  ruby::Vm vm_;
  Profiler profiler_;
  Watchdog watchdog_;

  bool has_started_ = false;
  std::optional<ErrorReport> error_;
  std::optional<ErrorReport> banner_;
  std::string banner_asset_;
  Inspector inspector_;
  FrameTimes times_;
  double average_script_seconds_ = 0;
  std::vector<InputEvent> game_events_;
  std::vector<std::string> screenshots_;
  Size told_size_;
  Size told_window_;
  int draw_calls_ = 0;
  std::int64_t sprites_drawn_ = 0;
};

// Binds System, which needs the engine itself.
void bind_system(ruby::Vm& vm);

}  // namespace gmr
