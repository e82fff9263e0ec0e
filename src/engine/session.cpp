#include "engine/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "base/real_time.hpp"

namespace gmr {
namespace {

constexpr double usual_dt = 1.0 / 60;
// A recording in a file has one for every frame.
constexpr std::int64_t frames_between_checksums = 30;

bool is_f5(const InputEvent& event) {
  return event.kind == InputEvent::Kind::key_down && event.key == Key::f5;
}

}  // namespace

Session::Session(Host& host, SessionDef def) : host_(host), def_(std::move(def)) {
  if (!def_.input.empty()) script_ = InputScript::parse(read_file(def_.input), def_.input);
  const std::uint64_t fresh = host.window.headless() ? 0 : std::random_device()();
  def_.engine.seed = def_.seed.value_or(script_.seed().value_or(fresh));
  if (!def_.record.empty() || def_.records_in_memory) {
    recorder_.emplace(def_.record, def_.engine.seed);
  }
  // A frame that is presented on another thread can no longer be read.
  def_.engine.may_draw_ahead = def_.screenshot.empty() && !def_.before_present;
  def_.engine.reloadable |= script_.has_edits();
  first_title_ = host.window.title();

  playhead_ = std::make_unique<Playhead>(host, def_.engine);
  Surroundings& surroundings = playhead_->surroundings;
  surroundings.saves.on = script_.stands_alone();
  if (def_.make_tools) tools_ = def_.make_tools(*this);
  connect_playhead();
  connect_desktop();
  start_game(script_.frame(1));
  host.window.show();
}

// The game may still write a save as it ends, which the recorder and the tools hear of.
Session::~Session() { playhead_.reset(); }

void Session::connect_playhead() {
  Surroundings& surroundings = playhead_->surroundings;
  surroundings.readings.on = recorder_ || tools_ || script_.stands_alone();
  surroundings.readings.on_reading = [this](const Reading& reading, bool /*replayed*/) {
    return note(reading);
  };
  surroundings.desktop.on_event = [this](const InputEvent& event) {
    if (tools_) record_.events.push_back(event);
    if (recorder_) recorder_->add(InputRecorder::event(std::max<std::int64_t>(frame_, 1), event));
  };
}

bool Session::note(Reading reading) {
  const bool is_source = reading.subject.starts_with(Readings::source);
  if (recorder_ && !is_source) {
    recorder_->add(InputRecorder::reading(std::max<std::int64_t>(frame_, 1), reading));
  }
  if (!tools_ || !tools_->keep(reading)) return !is_source;
  record_.readings.push_back(std::move(reading));
  return true;
}

void Session::start_game(const FrameRecord& first) {
  record_ = {};
  frames_before_start_ = std::max<std::int64_t>(frame_ - 1, 0);
  if (recorder_) recorder_->mark();
  if (tools_) tools_->game_will_start();
  playhead_->start(first, script_.stands_alone() && is_replaying());
  last_frame_at_.reset();
}

void Session::play_on(std::unique_ptr<Playhead> playhead, const std::deque<FrameRecord>& past) {
  playhead_ = std::move(playhead);
  if (script_.is_recording()) script_ = {};
  connect_playhead();
  host_.window.set_title(first_title_);
  record_ = {};
  frame_ = frames_before_start_ + std::ssize(past);
  if (recorder_) recorder_->replace_since_mark(frames_before_start_ + 1, past);
}

bool Session::step() {
  const bool stopped_before_any_frame = engine().error() && host_.window.headless();
  if (stopped_before_any_frame || def_.frames == 0) return false;
  bool going = true;
  double idle_since = real_time();
  host_.window.pump([&] {
    // The system's timer ticks at its own rate, and a little early is nearer than a tick late.
    if (!going || real_time() - idle_since < period() * 0.75) return;
    idle_since = real_time();
    going = run_step();
  });
  return going && run_step();
}

bool Session::run_step() {
  ++step_;
  closed_ = !gather_events();
  const double seconds = take_seconds();
  is_held_ = tools_ && tools_->hold(events_, seconds);
  if (!is_held_) run_frame(seconds);

  const bool over = is_over();
  if (over && !def_.screenshot.empty()) {
    write_file(def_.screenshot, encode_png(renderer().read_window()));
  }
  if (def_.before_present) def_.before_present(*this, seconds, over);
  renderer().present();
  return !over;
}

void Session::run_frame(double seconds) {
  const bool replaying = is_recorded(frame_ + 1);
  const bool replays = replaying && script_.stands_alone();
  FrameRecord given = replaying ? script_.frame(frame_ + 1) : FrameRecord{.events = events_};
  given.dt = seconds;
  closed_ |= given.closes && host_.window.headless();
  given.closes = closed_;
  if (def_.restarts_on_f5 && !replays) {
    given.restarts = std::any_of(given.events.begin(), given.events.end(), is_f5);
  }
  if (def_.find_edits) def_.find_edits(engine(), given);
  if (tools_) tools_->frame_will_run(given);

  if (given.restarts) {
    playhead_->stop();
    host_.window.reset();
    host_.window.set_title(first_title_);
    given.changes.clear();
    given.reloads = false;
  }
  ++frame_;
  connect_desktop();
  if (given.restarts) start_game(given);

  // The desktop reports its own events, and the readings theirs, as they are used.
  FrameRecord made{.dt = seconds,
                   .changes = given.changes,
                   .reloads = given.reloads,
                   .restarts = given.restarts,
                   .closes = given.closes};
  for (const InputEvent& event : given.events) {
    if (!Desktop::takes(event)) made.events.push_back(event);
  }
  if (recorder_) recorder_->begin_frame(frame_, made);
  const bool had_failed = engine().error().has_value();
  playhead_->play(given, replays);
  const TextInput& text_input = engine().text_input();
  host_.window.set_text_input(text_input.is_wanted(), text_input.caret());
  check_state(given, !had_failed && engine().error());

  if (!tools_) return;
  made.events.insert(made.events.end(), record_.events.begin(), record_.events.end());
  made.readings = std::move(record_.readings);
  made.checksum = record_.checksum;
  record_ = {};
  is_held_ = tools_->frame_ran(std::move(made));
}

void Session::check_state(const FrameRecord& given, bool has_just_failed) {
  const bool is_due = has_just_failed || frame_ % frames_between_checksums == 0;
  const bool writes = recorder_ && !recorder_->is_full() && (is_due || recorder_->is_file());
  const bool compares = given.checksum && same_until_;
  if (!writes && !compares && !(tools_ && is_due)) return;
  const std::uint32_t checksum = record_.checksum.emplace(engine().checksum());
  if (writes) recorder_->add(InputRecorder::checksum(frame_, checksum));
  if (!compares) return;
  const std::int64_t same_until = *std::exchange(same_until_, frame_);
  if (checksum == *given.checksum) return;
  same_until_.reset();
  engine().vm().service<Log>().warn(
      text("warning: the replay differs from the recording at frame ", frame_,
           same_until > 0 && same_until + 1 < frame_
               ? text(", and was last the same at frame ", same_until)
               : "",
           ". The scripts or the assets may not be those that it was made with."));
}

bool Session::is_recorded(std::int64_t frame) const {
  return script_.is_recording() && frame <= script_.last_frame();
}

// The start of the game counts as part of frame 1, so that `init` has its clipboard and locale.
bool Session::is_replaying() const { return is_recorded(frame_); }

void Session::connect_desktop() {
  playhead_->surroundings.desktop.connect(
      host_.window.headless() || is_replaying() ? nullptr : &host_.system_desktop);
}

bool Session::gather_events() {
  events_.clear();
  const bool open = host_.window.poll(engine().screen(), events_);
  if (def_.more_events) def_.more_events(events_);
  if (script_.is_recording()) return open;
  const std::span<const InputEvent> scripted = script_.events(step_);
  events_.insert(events_.end(), scripted.begin(), scripted.end());
  return open;
}

double Session::period() const {
  const int target = engine().error() ? Clock::follow_display : engine().clock().target_fps();
  if (target == Clock::uncapped) return 0;
  const double rate = target == Clock::follow_display ? host_.window.refresh_rate() : target;
  return rate > 0 ? 1 / rate : usual_dt;
}

// Only measured time is snapped. A recording holds the result, and so replays as it is written.
double Session::take_seconds() {
  const double now = real_time();
  const std::optional<double> before = std::exchange(last_frame_at_, now);
  const std::int64_t frame = script_.is_recording() ? frame_ + 1 : step_;
  const bool handed_over = script_.is_recording() && !is_recorded(frame);
  if (const auto scripted = script_.dt(frame); scripted && !handed_over) return *scripted;
  if (def_.dt) return *def_.dt;
  return host_.window.headless() || !before ? usual_dt : snapper_.snap(now - *before, period());
}

bool Session::is_over() const {
  if (closed_ || engine().state().quit_requested || step_ == def_.frames) return true;
  if (!host_.window.headless()) return false;
  const bool replayed = script_.is_recording() && !is_recorded(frame_ + 1);
  return engine().error() || (replayed && !def_.frames);
}

void Session::pace() {
  if (host_.window.headless()) return;
  if (tools_) tools_->use_spare_time(period());
  pacer_.wait(host_.window,
              engine().error() ? Clock::follow_display : engine().clock().target_fps());
}

int Session::finish() {
  if (is_held_) engine().set_backstage(false);
  if (closed_ || engine().state().quit_requested) engine().quit();
  engine().close();
  return engine().error() ? 1 : 0;
}

int Session::run() {
  while (step()) pace();
  return finish();
}

}  // namespace gmr
