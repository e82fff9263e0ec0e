#include "runtime/engine.hpp"

#include <utility>

#include "platform/frame_pacer.hpp"
#include "ruby/call.hpp"
#include "ruby/stdlib/stdlib.hpp"
#include "runtime/overlay/console.hpp"
#include "runtime/overlay/error_screen.hpp"

namespace gmr {

std::span<const std::uint8_t> library_bytecode();

namespace {

using bindings::Phase;

const char* work_of(Phase phase) {
  switch (phase) {
    case Phase::animation: return "animation";
    case Phase::cameras: return "cameras and particles";
    case Phase::bodies: return "bodies";
    case Phase::area_events: return "areas";
    default: return "other";
  }
}

// Adds the time of its life to one part of a frame, and what went on collecting to that.
class Stopwatch {
 public:
  Stopwatch(const ruby::Heap& heap, FrameTimes& times, double FrameTimes::*part)
      : heap_(heap), times_(times), part_(part) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    const double collecting = heap_.seconds_collecting() - collected_;
    times_.collection += collecting;
    times_.*part_ += real_time() - started_ - collecting;
  }

 private:
  const ruby::Heap& heap_;
  FrameTimes& times_;
  double FrameTimes::*part_;
  double started_ = real_time();
  double collected_ = heap_.seconds_collecting();
};

}  // namespace

template <class Body>
std::optional<ErrorReport> Engine::attempt(Body body) {
  watchdog_.watch();
  std::optional<ruby::ScriptError> error = vm_.protect(body);
  watchdog_.rest();
  if (!error) return std::nullopt;
  ErrorReport report(std::move(*error), def_.project, ledger_.added_variables());
  if (std::string hint = loader_.load_order_hint(report); !hint.empty()) report.hint = hint;
  // Some errors come back in each frame of a pause.
  if (!error_ || error_->message != report.message) log_.warn(report.to_text());
  return report;
}

template <class Body>
void Engine::guard(Body body) {
  std::optional<ErrorReport> report = attempt(body);
  if (report && !error_) error_ = std::move(report);
}

template <class... Arguments>
void Engine::call_hook(std::string_view name, Arguments... arguments) {
  const ruby::Arena arena(vm_.mrb());
  const ruby::Symbol hook{vm_.symbol(name)};
  if (mrb_respond_to(vm_.mrb(), vm_.main(), hook.id))
    ruby::call(vm_, vm_.main(), hook, arguments...);
}

Engine::Engine(Host& host, EngineDef def)
    : host_(host),
      def_(std::move(def)),
      state_{host.window.headless(), def_.development, def_.project.compiled},
      files_(def_.project.assets_folder, def_.project.data_folder),
      devices_{host.window.devices()},
      graphics_(screen_, log_),
      text_(host.renderer.textures()),
      overlay_(text_, log_),
      loader_(def_.project),
      profiler_(vm_, def_.profile),
      watchdog_(vm_) {
  files_.on_data_changed = def_.on_data_changed;
  screen_.set_window(host.window.size(), host.window.pixels());
  told_size_ = told_window_ = screen_.size();
  graphics_.reset();
  ruby::seed_random(vm_.mrb(), def_.seed);
  guard([this] { bind(); });
  vm_.heap().set_stress(def_.stress);
  if (def_.development) watchdog_.set_limit(def_.frame_time_limit);
}

Engine::~Engine() = default;

void Engine::bind() {
  const auto provide = [this](auto&... services) { (vm_.provide(services), ...); };
  provide(*this, state_, log_, clock_, screen_, files_, input_, devices_, transforms_, things_,
          graphics_, text_, overlay_, loader_, ledger_, host_.window, host_.renderer,
          host_.renderer.textures());

  using namespace bindings;
  for (const auto bind_table : {bind_basics, bind_maths, bind_running, bind_transforms}) {
    bind_table(vm_);
  }
  for (const auto bind_subsystem :
       {bind_files, bind_drawing, bind_input, bind_audio, bind_scenes, bind_animation,
        bind_tilemaps, bind_physics, bind_levels, bind_effects}) {
    const ruby::Arena arena(vm_.mrb());
    subsystems_.push_back(bind_subsystem(vm_));
  }
  bind_system(vm_);
  console::bind(vm_);
  loader_.bind(vm_);
  vm_.load_built_in(library_bytecode());
}

void Engine::start() {
  if (!error_) guard([this] { loader_.compile_all(vm_); });
  if (!error_) boot();
  has_started_ = !error_;
}

void Engine::boot() {
  things_.begin_boot();
  if (def_.reloadable) guard([this] { ledger_.begin(vm_); });
  guard([this] { loader_.evaluate_all(vm_); });
  if (def_.reloadable) guard([this] { ledger_.end(vm_); });
  if (!error_) guard([this] { call_hook("init"); });
  things_.end_boot();
}

void Engine::reload() {
  const bool was_paused = error_.has_value();
  error_.reset();
  banner_asset_.clear();
  banner_ = attempt([this] { loader_.compile_all(vm_); });
  if (banner_) {
    // With no game to run on under a banner, the pause goes on.
    if (was_paused) error_ = std::exchange(banner_, std::nullopt);
    return;
  }
  state_.reloading = true;
  boot();
  state_.reloading = false;
  if (error_) return;
  guard([this] {
    vm_.heap().collect();
    things_.end_replaced(ruby::from_ruby<ScriptValue>(vm_.mrb(), vm_.main()), vm_.heap());
    step(Phase::reloaded);
  });
}

void Engine::asset_changed(const std::string& path) {
  const auto swap_in = [this](const std::string& file) {
    return attempt([&] {
      if (!files_.exists(Root::assets, file)) return;  // what was loaded from it stays
      for (const auto& subsystem : subsystems_) subsystem->asset_changed(file);
    });
  };
  if (auto failure = swap_in(path)) {
    banner_ = std::move(failure);
    banner_asset_ = path;
  } else if (!banner_asset_.empty()) {
    // Another file can be the cure, as a late image is for a map.
    banner_ = path == banner_asset_ ? std::nullopt : swap_in(banner_asset_);
    if (!banner_) banner_asset_.clear();
  }
}

void Engine::frame(double seconds, std::span<const InputEvent> events) {
  profiler_.discard();
  guard([&] { read_input(events); });
  if (!error_) guard([&] { play(seconds); });
  guard([this] { step(Phase::end_frame); });
  guard([this] { show(); });
}

void Engine::frame_or_raise(double seconds, std::span<const InputEvent> events) {
  watchdog_.watch();
  read_input(events);
  play(seconds);
  step(Phase::end_frame);
  show();
}

void Engine::read_input(std::span<const InputEvent> events) {
  Size window = screen_.window();
  game_events_.clear();
  for (const InputEvent& event : events) {
    if (event.kind == InputEvent::Kind::resize) {
      window = {static_cast<int>(event.x), static_cast<int>(event.y)};
      host_.window.set_size(window);
    }
    if (console::takes(vm_, event)) continue;
    if (def_.development && event.kind == InputEvent::Kind::key_down && event.key == Key::f3) {
      inspector_.shown = !inspector_.shown;
      ruby::call(vm_, vm_.module("Internal"), "inspector_toggled", inspector_.shown);
    }
    game_events_.push_back(event);
  }
  screen_.set_window(window, host_.window.pixels());
  input_.begin_frame(game_events_);
}

void Engine::play(double seconds) {
  clock_.begin_frame(seconds);
  graphics_.leave_cameras();
  update();
  draw();
}

void Engine::update() {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::update);
  tell_of_resize();
  step(Phase::input_callbacks);
  while (clock_.take_fixed_step()) {
    const ruby::Arena arena(vm_.mrb());
    call_hook("fixed_update", clock_.fixed_step());
    const mrb_value scenes = mrb_obj_value(vm_.module("SceneManager"));
    if (mrb_respond_to(vm_.mrb(), scenes, vm_.symbol("__fixed_update"))) {
      ruby::call(vm_, scenes, "__fixed_update", clock_.fixed_step());
    }
  }
  call_hook("update", clock_.delta());
  step(Phase::scene_update);
  step(Phase::animation);
  step(Phase::bodies);
  step(Phase::area_events);
  step(Phase::cameras);
}

void Engine::draw() {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::draw);
  graphics_.new_pass();
  call_hook("draw");
  graphics_.leave_cameras();
  step(Phase::scene_draw);
  graphics_.leave_cameras();
  step(Phase::debug_draw);
}

void Engine::tell_of_resize() {
  const Size size = screen_.size();
  if (size == told_size_ && screen_.window() == told_window_) return;
  told_size_ = size;
  told_window_ = screen_.window();
  call_hook("on_resize", size.width, size.height);
  for (const auto& subsystem : subsystems_) subsystem->resized(size.width, size.height);
}

void Engine::step(Phase phase) {
  const ruby::Arena arena(vm_.mrb());
  for (const auto& subsystem : subsystems_) subsystem->step(phase, clock_.delta());
  profiler_.charge(work_of(phase));
}

void Engine::show() {
  const double script_seconds = times_.update + times_.draw + times_.collection;
  average_script_seconds_ += (script_seconds - average_script_seconds_) * 0.05;
  draw_overlay();
  render();
  profiler_.charge("rendering");
  inspector_.record(std::exchange(times_, {}));
}

// Drawing ahead can delay the picture by a frame, so it is for games that need the time.
bool Engine::should_draw_ahead() {
  constexpr double half_a_frame = 1.0 / 120;
  const bool needs_time =
      clock_.target_fps() == Clock::uncapped || average_script_seconds_ > half_a_frame;
  return def_.may_draw_ahead && needs_time && screenshots_.empty() &&
         overlay_.list().quads().empty();
}

void Engine::render() {
  const Stopwatch stopwatch(vm_.heap(), times_, &FrameTimes::draw);
  Renderer& renderer = host_.renderer;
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

void Engine::draw_overlay() {
  overlay_.begin_frame(screen_);
  if (error_) {
    draw_error_screen(overlay_, *error_,
                      def_.reloadable ? "Save a script to go on from here, or press F5 to restart."
                                      : "The game has stopped.");
  } else if (banner_) {
    draw_error_banner(overlay_, *banner_);
  }
  // A game can break these two, and the error screen must still be shown.
  guard([this] {
    console::draw(vm_);
    if (inspector_.shown) draw_inspector();
  });
}

void Engine::draw_inspector() {
  const ruby::Arena arena(vm_.mrb());
  const auto columns = ruby::from_ruby<std::vector<std::string>>(
      vm_.mrb(), ruby::call(vm_, vm_.module("Internal"), "inspector_columns"));
  inspector_.draw(overlay_, columns.at(0), columns.at(1));
}

void Engine::quit() {
  if (!error_) guard([this] { step(Phase::quit); });
}

void Engine::close() {
  guard([this] { step(Phase::end_frame); });
  if (def_.profile) log_.warn(profiler_.report());
}

mrb_value Engine::stats() {
  ruby::HashBuilder stats(vm_.mrb());
  stats.set("transform_updates", transforms_.updates())
      .set("transforms", transforms_.live())
      .set("textures", host_.renderer.textures().textures())
      .set("draw_calls", draw_calls_)
      .set("sprites_drawn", sprites_drawn_)
      .set("heap_bytes", vm_.heap().bytes())
      .set("collection_seconds", vm_.heap().seconds_collecting());
  for (const auto& subsystem : subsystems_) subsystem->add_stats(stats);
  return stats.value();
}

void Engine::request_screenshot(std::string_view path) {
  screenshots_.push_back(Files::normalize(path));
}

}  // namespace gmr
