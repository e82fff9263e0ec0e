// The timeline while the game runs, and the ways into and out of a pause.

#include "devtools/timeline/time_travel.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gmr {
namespace {

constexpr std::size_t thumbnail_bytes = std::size_t{20} << 20;
constexpr std::size_t thumbnail_count = 120;
constexpr std::size_t still_bytes = std::size_t{40} << 20;
constexpr std::int64_t frames_between_thumbnails = 5;

bool is_press(const InputEvent& event, Key key) {
  return event.kind == InputEvent::Kind::key_down && event.key == key;
}

}  // namespace

void add_timeline(SessionDef& def) {
  def.make_tools = [](Session& session) {
    const bool is_needed =
        !session.host().window.headless() || session.script().presses(Key::grave);
    return is_needed ? std::make_unique<TimeTravel>(session) : nullptr;
  };
}

TimeTravel::TimeTravel(Session& session)
    : session_(session),
      host_(session.host()),
      keeps_saves_in_sandbox_(session.playhead().surroundings.saves.on),
      thumbnails_(host_.renderer, thumbnail_bytes),
      stills_(host_.renderer, still_bytes),
      view_(host_) {
  Surroundings& surroundings = session.playhead().surroundings;
  surroundings.own_renderer = std::make_unique<Renderer>(host_.renderer, host_.window.headless());
  connect(surroundings);
}

void TimeTravel::connect(Surroundings& surroundings) {
  surroundings.starts_backstage = false;
  surroundings.readings.keeps_sources = true;
  surroundings.saves.on = keeps_saves_in_sandbox_;
  if (!keeps_saves_in_sandbox_) surroundings.saves.copies.clear();
  // What the game saves as it ends has no frame to go back to.
  surroundings.saves.before_change = [this, &surroundings](const std::string& path) {
    if (surroundings.readings.on) journal_->note(path, last_ + 1);
  };
  surroundings.on_rewind = [this](std::int64_t frames) { rewind_by_ = frames; };
}

void TimeTravel::game_will_start() {
  const EngineDef& def = session_.def().engine;
  trailers_.emplace(host_, def, history_, session_.playhead().surroundings);
  journal_.emplace(def.project.data_folder);
  history_ = {};
  thumbnails_.drop_from(0);
  stretch_.reset();
  last_ = 0;
  held_in_game_ = {};
  stills_.drop_from(0);
  spare_time_.allow_hitches();
  started_at_ = processor_time();
}

void TimeTravel::frame_will_run(FrameRecord& record) {
  merge_edits(record, std::exchange(edits_, {}));
}

bool TimeTravel::frame_ran(FrameRecord record) {
  Engine& engine = session_.engine();
  last_ = session_.playhead().position();
  if (last_ == 1) trailers_->start_seconds = std::min(processor_time() - started_at_, 0.4);
  if (engine.error() && engine.error()->class_name.ends_with("FrameTimeout")) {
    history_.stop("the next one ran past its time limit, which no replay can repeat");
  }
  for (const InputEvent& event : record.events) held_in_game_.apply(event);
  history_.add(std::move(record), spare_time_.frame_ran());

  const bool is_due = last_ % frames_between_thumbnails == 1 && takes_thumbnails_;
  if (is_due && !engine.renderer().has_drawn_ahead()) {
    thumbnails_.add_to_series(last_, engine, thumbnail_count);
    host_.renderer.end_frame();  // frees those that were dropped
  }
  if (std::exchange(wish_, Wish::stay) != Wish::one_more_frame) return false;
  pause();
  show();
  return true;
}

void TimeTravel::use_spare_time(double period) {
  if (is_paused_ || !session_.engine().has_started()) return;
  spare_time_.open(period);
  takes_thumbnails_ = period > 0 && !host_.window.headless();
  if (last_ % 60 == 1) trailers_->measure(session_.engine());
  const bool is_being_played = is_focused_ && !session_.engine().error();
  const auto fits = [&](double seconds) {
    return spare_time_.can_afford(seconds, is_being_played);
  };
  while (trailers_->follow(last_, false, fits)) spare_time_.work_done();
}

bool TimeTravel::hold(std::vector<InputEvent>& events, double seconds) {
  spare_time_.step_began();
  const auto pressed = [&](Key key) {
    return std::ranges::any_of(events, [&](const auto& event) { return is_press(event, key); });
  };
  std::optional<std::int64_t> rewind_by = std::exchange(rewind_by_, std::nullopt);
  // A recording that went back holds only what happened in the end.
  if (session_.is_replaying()) rewind_by.reset();
  if (rewind_by && host_.window.headless()) {
    rewind_now(*rewind_by);
    const std::vector<InputEvent> first = events_to_catch_up();
    events.insert(events.begin(), first.begin(), first.end());
  }
  for (const InputEvent& event : events) {
    // The keys that end a pause are not for the game.
    if (!is_press(event, Key::f6) && !(is_paused_ && is_press(event, Key::escape)))
      held_.apply(event);
    if (event.kind == InputEvent::Kind::mouse_move && !is_paused_) take_mouse_move(event);
    if (event.kind == InputEvent::Kind::focus_lost) is_focused_ = false;
    if (event.kind == InputEvent::Kind::focus_gained) is_focused_ = true;
  }
  if (host_.window.headless()) return false;

  if (!is_paused_) {
    if (!rewind_by && !pressed(Key::f6)) return false;
    if (last_ == 0 || !session_.engine().has_started()) return false;
    pause();
    is_inspecting_ = Inspector::of(session_.engine()).is_shown();
    move_to(last_ - rewind_by.value_or(0));
    // A slow frame may also bring what was done after F6.
    auto event = std::ranges::find_if(events, [](auto& it) { return is_press(it, Key::f6); });
    if (event != events.end()) std::for_each(++event, events.end(), [&](auto& it) { take(it); });
  } else if (pressed(Key::f5) && !session_.is_replaying()) {
    is_paused_ = false;
    session_.engine().set_backstage(false);
    return false;
  } else {
    for (const InputEvent& event : events) take(event);
  }

  take_edits();
  watch(seconds);
  show();
  report_flaw();
  if (wish_ == Wish::stay || playhead_at(cursor_) == nullptr) return true;
  play_on();
  events = wish_ == Wish::play_on ? events_to_catch_up() : std::vector<InputEvent>();
  return false;
}

void TimeTravel::pause() {
  is_paused_ = true;
  is_playing_ = is_present_outdated_ = has_stepped_back_ = false;
  cursor_ = last_;
  current_frame_ = 0;
  dragged_.reset();
  for_engine_.clear();
  session_.engine().set_backstage(true);
  trailers_->measure(session_.engine());
  host_.window.set_cursor_visible(true);
  host_.window.set_text_input(false, {});
}

void TimeTravel::rewind_now(std::int64_t frames) {
  pause();
  move_to(last_ - frames);
  seek(std::numeric_limits<double>::infinity());
  report_flaw();
  play_on();
}

void TimeTravel::play_on() {
  Playhead& chosen = *playhead_at(cursor_);
  if (&chosen != &session_.playhead()) {
    merge_edits(edits_, history_.cut_after(cursor_));
    last_ = cursor_;
    held_in_game_ = {};
    for (const FrameRecord& record : history_.frames()) {
      for (const InputEvent& event : record.events) held_in_game_.apply(event);
    }
    std::unique_ptr<Playhead> playhead = trailers_->take(chosen);
    trailers_->drop_from(cursor_ + 1);
    thumbnails_.drop_from(cursor_ + 1);
    session_.play_on(std::move(playhead), history_.frames());
    try {
      journal_->roll_back(cursor_, chosen.surroundings.saves);
    } catch (const Error& error) {
      Log().warn(text("warning: the saves have not all gone back with the game: ", error.what()));
    }
    connect(chosen.surroundings);
    spare_time_.allow_hitches();
  }
  is_paused_ = false;
  chosen.engine().set_backstage(false);
  Inspector::of(chosen.engine())
      .show_for_pause(wish_ == Wish::one_more_frame ? std::optional(is_inspecting_) : std::nullopt);
  if (wish_ == Wish::one_more_frame) return;
  stills_.drop_from(0);
  current_ = {};
  stretch_.reset();
  first_mark_.reset();
}

// The keys that the game believes to be down are those of its own past.
std::vector<InputEvent> TimeTravel::events_to_catch_up() const {
  return session_.is_replaying() ? std::vector<InputEvent>() : held_in_game_.events_to_reach(held_);
}

void TimeTravel::report_flaw() {
  const std::optional<History::Flaw>& flaw = history_.flaw();
  if (flaw && std::exchange(reported_flaw_, flaw->reason) != flaw->reason) {
    Log().warn("warning: " + flaw->reason);
  }
}

// An edit takes effect at the start of the loop, or else in the next frame, which is then shown.
void TimeTravel::take_edits() {
  FrameRecord found;
  if (session_.def().find_edits) session_.def().find_edits(session_.engine(), found);
  merge_edits(edits_, found);
  if (!found.reloads && std::ranges::none_of(found.changes, &FileChange::is_asset)) return;

  const std::int64_t frame = stretch_ ? stretch_->first : cursor_ + 1;
  if (frame > history_.size()) {
    if (cursor_ == last_) wish_ = Wish::one_more_frame;
    return;
  }
  history_.insert_edits(frame, std::exchange(edits_, {}));
  trailers_->drop_from(frame);
  stills_.drop_from(frame);
  path_.start_again();
  is_present_outdated_ = true;
  last_ = history_.size();
  current_frame_ = 0;
  move_to(frame);
  is_playing_ |= stretch_.has_value();
}

}  // namespace gmr
