#include "runtime/session.hpp"

#include <algorithm>
#include <random>

namespace gmr {
namespace {

constexpr double usual_dt = 1.0 / 60;

bool is_restart(const InputEvent& event) {
  return event.kind == InputEvent::Kind::key_down && event.key == Key::f5;
}

}  // namespace

Session::Session(Host& host, SessionDef def) : host_(host), def_(std::move(def)) {
  if (!def_.input.empty()) script_ = InputScript::parse(read_file(def_.input), def_.input);
  const std::uint64_t fresh = host.window.headless() ? 0 : std::random_device()();
  def_.engine.seed = def_.seed.value_or(script_.seed().value_or(fresh));
  if (!def_.record.empty()) {
    recording_.emplace(def_.record);
    recording_->append(InputRecorder::header(def_.engine.seed));
  }
  // A frame that is presented on another thread can no longer be read.
  def_.engine.may_draw_ahead = host.window.can_present_from_any_thread() && def_.screenshot.empty();
  if (def_.engine.reloadable) {
    const Project& project = def_.engine.project;
    script_watcher_.emplace(project.root + "/" + project.scripts_prefix, ".rb");
    asset_watcher_.emplace(project.assets_folder, "");
  }
  start_engine();
  host.window.show();
}

void Session::start_engine() {
  if (engine_ != nullptr) {
    engine_->quit();
    engine_->close();
    engine_.reset();
  }
  engine_ = std::make_unique<Engine>(host_, def_.engine);
  engine_->start();
  last_frame_at_.reset();
}

bool Session::step() {
  const bool stopped_before_any_frame = engine_->error() && host_.window.headless();
  if (stopped_before_any_frame || def_.frames == 0) return false;
  ++frame_;
  closed_ = !gather_events();
  if (def_.engine.reloadable) apply_changed_files();
  if (def_.engine.development && std::any_of(events_.begin(), events_.end(), is_restart)) {
    start_engine();
  }

  const double seconds = take_seconds();
  // Written first, so that a frame that crashes is in the recording.
  if (recording_) recording_->append(InputRecorder::frame(frame_, seconds, events_));
  engine_->frame(seconds, events_);

  const bool over = is_over();
  if (over && !def_.screenshot.empty()) {
    write_file(def_.screenshot, encode_png(host_.renderer.read_window()));
  }
  host_.renderer.present();
  return !over;
}

void Session::apply_changed_files() {
  const std::vector<std::string> assets = asset_watcher_->take_changes();
  for (const std::string& path : assets) engine_->asset_changed(path);

  std::vector<std::string> scripts = script_watcher_->take_changes();
  const Project& project = def_.engine.project;
  if (!project.only_script.empty() && !engine_->last_error()) {
    const auto& ours = engine_->vm().service<ScriptLoader>().evaluated();
    std::erase_if(scripts,
                  [&](auto& path) { return !ours.contains(project.scripts_prefix + path); });
  }
  // The asset that a paused game was missing may have come.
  const bool may_go_on = engine_->error() && engine_->error()->class_name == "IOError";
  if (scripts.empty() && (assets.empty() || !may_go_on)) return;
  if (engine_->has_started()) {
    engine_->reload();
  } else {
    start_engine();
  }
}

bool Session::gather_events() {
  events_.clear();
  const bool open = host_.window.poll(engine_->screen(), events_);
  if (script_.is_recording() && frame_ <= script_.last_frame()) events_.clear();
  const auto scripted = script_.events(frame_);
  events_.insert(events_.end(), scripted.begin(), scripted.end());
  return open;
}

double Session::take_seconds() {
  const double now = real_time();
  const double measured = last_frame_at_ ? now - *last_frame_at_ : usual_dt;
  last_frame_at_ = now;
  const bool handed_over = script_.is_recording() && frame_ > script_.last_frame();
  if (const auto scripted = script_.dt(frame_); scripted && !handed_over) return *scripted;
  return def_.dt.value_or(host_.window.headless() ? usual_dt : measured);
}

bool Session::is_over() const {
  if (closed_ || engine_->state().quit_requested || frame_ == def_.frames) return true;
  if (!host_.window.headless()) return false;
  const bool replayed = script_.is_recording() && frame_ >= script_.last_frame();
  return engine_->error() || (replayed && !def_.frames);
}

void Session::pace() {
  if (host_.window.headless()) return;
  pacer_.wait(host_.window,
              engine_->error() ? Clock::follow_display : engine_->clock().target_fps());
}

int Session::finish() {
  if (closed_ || engine_->state().quit_requested) engine_->quit();
  engine_->close();
  return engine_->error() ? 1 : 0;
}

int Session::run() {
  while (step()) pace();
  return finish();
}

}  // namespace gmr
