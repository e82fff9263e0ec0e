#include "engine/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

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
    host.desktop.on_event = [this](const InputEvent& event) {
      recording_->append(InputRecorder::event(std::max<std::int64_t>(frame_, 1), event));
    };
  }
  // A frame that is presented on another thread can no longer be read.
  def_.engine.may_draw_ahead = def_.screenshot.empty() && !def_.before_present;
  first_title_ = host.window.title();
  prepare_desktop();
  start_engine();
  host.window.show();
}

Session::~Session() { host_.desktop.on_event = nullptr; }

void Session::start_engine() {
  if (engine_ != nullptr) {
    engine_->quit();
    engine_->close();
    engine_.reset();
    host_.window.reset();
    host_.window.set_title(first_title_);
  }
  engine_ = std::make_unique<Engine>(host_, def_.engine);
  engine_->start();
  last_frame_at_.reset();
}

bool Session::step() {
  const bool stopped_before_any_frame = engine_->error() && host_.window.headless();
  if (stopped_before_any_frame || def_.frames == 0) return false;
  bool going = true;
  double idle_since = real_time();
  host_.window.pump([&] {
    // The system's timer ticks at its own rate, and a little early is nearer than a tick late.
    if (!going || real_time() - idle_since < period() * 0.75) return;
    idle_since = real_time();
    going = run_frame();
  });
  return going && run_frame();
}

bool Session::run_frame() {
  if (++frame_ > 1) prepare_desktop();
  closed_ = !gather_events();
  if (def_.before_frame) def_.before_frame(*this, events_);

  const double seconds = take_seconds();
  // Written first, so that a frame that crashes is in the recording.
  if (recording_) recording_->append(InputRecorder::frame(frame_, seconds, events_));
  engine_->frame(seconds, events_);
  const TextInput& text_input = engine_->text_input();
  host_.window.set_text_input(text_input.is_wanted(), text_input.caret());

  const bool over = is_over();
  if (over && !def_.screenshot.empty()) {
    write_file(def_.screenshot, encode_png(host_.renderer.read_window()));
  }
  if (def_.before_present) def_.before_present(*this, seconds, over);
  host_.renderer.present();
  return !over;
}

bool Session::is_replaying() const {
  return script_.is_recording() && frame_ <= script_.last_frame();
}

// The start of the game counts as part of frame 1, so that `init` has its clipboard and locale.
void Session::prepare_desktop() {
  Desktop& desktop = host_.desktop;
  desktop.connect(host_.window.headless() || is_replaying() ? nullptr : &host_.system_desktop);
  desktop.begin_frame();
  for (const InputEvent& event : script_.events(std::max<std::int64_t>(frame_, 1))) {
    desktop.take(event);
  }
}

bool Session::gather_events() {
  events_.clear();
  const bool open = host_.window.poll(engine_->screen(), events_);
  if (def_.more_events) def_.more_events(events_);
  if (is_replaying()) events_.clear();
  for (const InputEvent& event : script_.events(frame_)) {
    if (!Desktop::takes(event)) events_.push_back(event);
  }
  return open;
}

double Session::period() const {
  const int target = engine_->error() ? Clock::follow_display : engine_->clock().target_fps();
  if (target == Clock::uncapped) return 0;
  const double rate = target == Clock::follow_display ? host_.window.refresh_rate() : target;
  return rate > 0 ? 1 / rate : usual_dt;
}

// Only measured time is snapped. A recording holds the result, and so replays as it is written.
double Session::take_seconds() {
  const double now = real_time();
  const std::optional<double> before = std::exchange(last_frame_at_, now);
  const bool handed_over = script_.is_recording() && !is_replaying();
  if (const auto scripted = script_.dt(frame_); scripted && !handed_over) return *scripted;
  if (def_.dt) return *def_.dt;
  return host_.window.headless() || !before ? usual_dt : snapper_.snap(now - *before, period());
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
