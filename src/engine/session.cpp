#include "engine/session.hpp"

#include <algorithm>
#include <random>

#include "base/real_time.hpp"

namespace gmr {
namespace {

constexpr double usual_dt = 1.0 / 60;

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
  if (def_.before_frame) def_.before_frame(*this, events_);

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
