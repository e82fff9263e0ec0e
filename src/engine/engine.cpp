#include "engine/engine.hpp"

#include <utility>
#include "files/composed_name.hpp"

#include "script/stdlib/stdlib.hpp"

namespace gmr {

std::span<const std::uint8_t> stdlib_bytecode();
std::span<const std::uint8_t> library_bytecode();

std::optional<ErrorReport> Engine::attempt(FunctionRef<void()> body) {
  watchdog_->watch();
  std::optional<ruby::ScriptError> error = vm_.protect(body);
  watchdog_->rest();
  if (!error) return std::nullopt;
  ErrorReport report(std::move(*error), def_.project);
  if (tools_) tools_->explain(report);
  if (std::string hint = loader_.load_order_hint(report); !hint.empty()) report.hint = hint;
  // An error that repeats in each frame of a pause is logged once.
  if (!error_ || error_->message != report.message) log_.warn(report.to_text());
  return report;
}

void Engine::guard(FunctionRef<void()> body) {
  std::optional<ErrorReport> report = attempt(body);
  if (report && !error_) error_ = std::move(report);
}

Engine::Engine(Host& host, EngineDef def, std::unique_ptr<Engine> earlier)
    : earlier_(std::move(earlier)),
      host_(host),
      def_(std::move(def)),
      surroundings_(def_.surroundings != nullptr ? *def_.surroundings : host),
      renderer_(surroundings_.own_renderer ? *surroundings_.own_renderer : host.renderer),
      state_{.headless = host.window.headless(),
             .development = def_.make_tools != nullptr,
             .compiled_scripts = def_.project.compiled,
             .backstage = surroundings_.starts_backstage},
      window_(host.window, surroundings_.readings, state_),
      files_(def_.project.assets_folder, def_.project.data_folder, surroundings_),
      graphics_(screen_, log_),
      text_(renderer_.textures(), log_, clock_),
      overlay_(text_, log_),
      loader_(def_.project, surroundings_.readings),
      own_vm_(earlier_ ? std::move(earlier_->own_vm_) : std::make_unique<ruby::Vm>()),
      vm_(*own_vm_),
      watchdog_(earlier_ ? std::move(earlier_->watchdog_) : std::make_unique<Watchdog>(vm_)),
      game_state_(earlier_ ? std::move(earlier_->game_state_) : nullptr) {
  if (state_.backstage) log_.capture = &unheard_;
  files_.on_data_changed = def_.on_data_changed;
  screen_.set_window(window_.size(), window_.pixels());
  known_size_ = known_window_ = screen_.size();
  graphics_.reset();
  ruby::seed_random(vm_.mrb(), def_.seed);
  if (def_.reloadable) things_.track_origins();
  declare_phases();
  guard([this] { bind(); });
  vm_.heap().set_stress(def_.stress);
  watchdog_->set_limit(def_.frame_time_limit);
}

Engine::~Engine() {
  // Tools end before the VM does.
  for (Engine* engine = this; engine != nullptr; engine = engine->earlier_.get()) {
    engine->tools_.reset();
  }
}

void Engine::set_backstage(bool backstage) {
  state_.backstage = backstage;
  log_.capture = backstage ? &unheard_ : nullptr;
  renderer_.set_offscreen(backstage || state_.headless);
  if (!backstage) window_.come_on_stage();
  phases_.run("stage changed", 0);
}

void Engine::bind() {
  const auto provide = [this](auto&... services) { (vm_.provide(services), ...); };
  provide(*this, state_, log_, clock_, phases_, surroundings_.readings, things_, things_.reload(),
          loader_);
  provide(screen_, graphics_, text_, overlay_, input_, input_takers_, text_input_,
          surroundings_.desktop);
  provide(renderer_, renderer_.textures(), renderer_.shaders());
  vm_.provide<Files>(files_);
  vm_.provide<WindowControl>(window_);
  vm_.provide<LastFrame>(renderer_);
  vm_.provide<PixelReader>(renderer_);
  vm_.provide<TextureSources>(renderer_.texture_sources());
  vm_.provide<Rumbler>(window_);
  if (earlier_) {
    vm_.set_strict(false);
    game_state_->erase();
  }

  for (const bindings::ModuleEntry bind_module : bindings::module_entries()) {
    const ruby::Arena arena(vm_.mrb());
    if (auto subsystem = bind_module(vm_)) subsystems_.push_back(std::move(subsystem));
  }
  bind_system(vm_);
  loader_.bind(vm_);
  if (!earlier_) vm_.load_built_in(stdlib_bytecode());
  vm_.load_built_in(library_bytecode());
  vm_.set_strict(def_.strict);
  if (def_.warns_of_lenience) vm_.warn_of_lenience();
  earlier_ ? vm_.reset_jit() : vm_.start_jit(def_.jit);

  if (def_.make_tools) {
    tools_ = def_.make_tools(*this);
    tools_->bind();
  }
  if (!earlier_) game_state_ = std::make_unique<ruby::GameState>(vm_);
}

void Engine::start() {
  if (!error_) guard([this] { loader_.compile_all(vm_); });
  if (!error_) boot();
  has_started_ = !error_;
}

void Engine::boot() {
  things_.reload().begin_boot();
  if (tools_) guard([this] { tools_->before_scripts(); });
  guard([this] { loader_.evaluate_all(vm_); });
  if (tools_) guard([this] { tools_->after_scripts(); });
  if (!error_) guard([this] { call_hook("init"); });
  things_.reload().end_boot(!error_);
}

void Engine::reload() {
  const bool was_paused = error_.has_value();
  error_.reset();
  banner_asset_.clear();
  banner_ = attempt([this] { loader_.compile_all(vm_); });
  if (banner_) {
    // A paused game cannot run on under a banner, so the error replaces the one that paused it.
    if (was_paused) error_ = std::exchange(banner_, std::nullopt);
    return;
  }
  guard([this] {
    for (const auto& subsystem : subsystems_) subsystem->will_reload();
  });
  vm_.reset_jit();
  boot();
  if (error_) return;
  guard([this] {
    end_replaced();
    for (const auto& subsystem : subsystems_) subsystem->reloaded();
  });
}

void Engine::end_replaced() {
  vm_.heap().collect();
  things_.end_replaced(ruby::from_ruby<ScriptValue>(vm_.mrb(), vm_.main()), vm_.heap());
}

void Engine::asset_changed(const std::string& path) {
  const auto swap_in = [this](const std::string& file) {
    return attempt([&] {
      if (!files_.exists(Root::assets, file)) return;  // what was loaded from it stays
      for (const auto& subsystem : subsystems_) subsystem->asset_changed(file);
      // A script may have named it by the other spelling of its accents.
      const std::string typed = composed_name(file);
      if (typed == file) return;
      for (const auto& subsystem : subsystems_) subsystem->asset_changed(typed);
    });
  };
  if (auto failure = swap_in(path)) {
    banner_ = std::move(failure);
    banner_asset_ = path;
  } else if (!banner_asset_.empty()) {
    // Any other file may be what was missing, such as a map's image, so the failed one is tried
    // again.
    banner_ = path == banner_asset_ ? std::nullopt : swap_in(banner_asset_);
    if (!banner_) banner_asset_.clear();
  }
}

void Engine::quit() {
  if (error_) return;
  guard([this] {
    for (const auto& subsystem : subsystems_) subsystem->quit();
  });
}

void Engine::close() {
  guard([this] { end_frame(); });
  if (tools_) tools_->closing();
}

mrb_value Engine::stats() {
  const jit::Statistics compiled = vm_.jit_statistics();
  ruby::HashBuilder stats(vm_.mrb());
  for (const auto& subsystem : subsystems_) subsystem->add_stats(stats);
  stats.set("textures", renderer_.textures().textures())
      .set("draw_calls", draw_calls_)
      .set("sprites_drawn", sprites_drawn_)
      .set("heap_bytes", vm_.heap().bytes())
      .set("collection_seconds", vm_.heap().seconds_collecting())
      .set("jit_units", compiled.units)
      .set("jit_bytes", compiled.code_bytes)
      .set("jit_compilations", compiled.compilations)
      .set("jit_exits", compiled.exits)
      .set("jit_seconds", compiled.seconds_compiling);
  return stats.value();
}

void Engine::request_screenshot(std::string_view path) {
  screenshots_.push_back(Files::normalize(path));
}

}  // namespace gmr
