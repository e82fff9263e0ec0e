// How the paused timeline gets a picture of the frame at its cursor.

#include <algorithm>
#include <limits>

#include "devtools/timeline/time_travel.hpp"

namespace gmr {
namespace {

// In seconds. A wait for a picture may slow the bar, and getting ready for the next must not.
constexpr double time_to_seek = 0.04;
constexpr double time_to_get_ready = 0.008;
// A drag goes by pictures until it rests, since each move back uses up an engine.
constexpr double rest = 0.12;
// A step back keeps this many frames, for the steps that will follow.
constexpr std::int64_t frames_kept_behind = 20;
constexpr std::int64_t short_way = 60;

}  // namespace

Playhead* TimeTravel::playhead_at(std::int64_t frame) {
  Playhead& present = session_.playhead();
  if (frame == last_ && !is_present_outdated_ && !must_replay_to_pick(present)) return &present;
  Playhead* trailer = trailers_->nearest(frame);
  return trailer != nullptr && trailer->position() == frame ? trailer : nullptr;
}

// The inspector can pick only in a frame that it saw being drawn.
bool TimeTravel::must_replay_to_pick(Playhead& playhead) const {
  return is_inspecting_ && wish_ == Wish::stay && playhead.position() <= history_.size() &&
         !Inspector::of(playhead.engine()).has_watched_frame();
}

bool TimeTravel::wants_engine() {
  if (wish_ != Wish::stay || !for_engine_.empty()) return true;
  const Playhead* nearest = trailers_->nearest(cursor_);
  const std::int64_t from = nearest != nullptr ? nearest->position() : 0;
  const Picture* still = stills_.at(cursor_);
  if (still == nullptr) {
    const bool goes_on = from == current_frame_ && cursor_ - from < short_way;
    return !dragged_ || goes_on || real_time() - moved_at_ > rest;
  }
  if (still->is_full_size) return false;
  if (!is_playing_ || !stretch_) return !dragged_ && real_time() - moved_at_ > 4 * rest;
  // A loop is shown sharp again while that leaves an engine ready for the next edit.
  return from >= stretch_->first ||
         (cursor_ == stretch_->first && trailers_->count_at(cursor_ - 1) > 1);
}

Playhead* TimeTravel::seek(double deadline) {
  if (Playhead* there = playhead_at(cursor_)) return there;
  Playhead* nearest = trailers_->nearest(cursor_);
  Playhead& trailer = nearest != nullptr ? *nearest : trailers_->add();
  while (trailer.position() < cursor_) {
    if (trailer.position() + 1 == cursor_) {
      Inspector::of(trailer.engine()).show_for_pause(is_inspecting_);
    }
    trailers_->advance(trailer);
    const std::int64_t frame = trailer.position();
    if (stretch_ && frame >= stretch_->first && frame <= stretch_->last) {
      path_.sample(trailer.engine(), frame);
    }
    const bool is_in_loop = is_playing_ && stretch_ && frame >= stretch_->first;
    const bool is_behind = has_stepped_back_ && cursor_ - frame < frames_kept_behind;
    if (frame < cursor_ && (is_in_loop || is_behind) && stills_.at(frame) == nullptr) {
      redraw(trailer.engine());
      keep_still(trailer);
    }
    if (real_time() > deadline) break;
  }
  return playhead_at(cursor_);
}

void TimeTravel::redraw(Engine& engine) const {
  Inspector::of(engine).show_for_pause(is_inspecting_);
  engine.redraw();
}

void TimeTravel::keep_still(Playhead& playhead) {
  const std::int64_t count = stretch_ ? stretch_->last - stretch_->first + 2 : 0;
  stills_.add_to_run(playhead.position(), playhead.engine(),
                     static_cast<std::size_t>(std::max(count, frames_kept_behind)));
}

// The cursor moves on only from a frame that has been seen, so a loop waits for its engine.
void TimeTravel::watch(double seconds) {
  const bool is_seen = current_frame_ == cursor_ || stills_.at(cursor_) != nullptr;
  if (!is_playing_ || !is_seen || dragged_ || wish_ != Wish::stay || !for_engine_.empty()) return;
  const std::int64_t end = stretch_ ? stretch_->last : std::min(last_, history_.size());
  if (cursor_ >= end || (stretch_ && cursor_ < stretch_->first)) {
    is_playing_ = stretch_.has_value();
    if (stretch_) move_to(stretch_->first);
    unplayed_seconds_ = 0;
    return;
  }
  constexpr double most_at_once = 0.05;
  unplayed_seconds_ += std::min(seconds, most_at_once);
  std::int64_t frame = cursor_;
  while (frame < end && unplayed_seconds_ > history_.at(frame + 1).dt / 2) {
    unplayed_seconds_ -= history_.at(++frame).dt;
  }
  move_to(frame);
}

void TimeTravel::show() {
  const double began = real_time();
  Playhead* playhead = playhead_at(cursor_);
  if (playhead != nullptr && must_replay_to_pick(*playhead)) {
    trailers_->drop_from(cursor_);
    playhead = nullptr;
  }
  const bool seeks = playhead == nullptr && wants_engine();
  if (seeks) playhead = seek(began + time_to_seek);

  if (playhead != nullptr && (current_frame_ != cursor_ || !for_engine_.empty())) {
    Engine& engine = playhead->engine();
    give_events_to(engine);
    redraw(engine);
    take_picture(current_, engine, host_.renderer, std::numeric_limits<std::size_t>::max());
    current_frame_ = playhead->position();
    if (stills_.at(current_frame_) == nullptr) keep_still(*playhead);
  }

  const Picture* picture = current_frame_ == cursor_ ? &current_ : stills_.at(cursor_);
  const bool is_seeking = picture == nullptr || (seeks && playhead == nullptr);
  if (picture == nullptr) {
    const auto [small_frame, small] = thumbnails_.nearest(cursor_);
    const auto [still_frame, still] = stills_.nearest(cursor_);
    const bool is_still_nearer = std::abs(still_frame - cursor_) <= std::abs(small_frame - cursor_);
    picture = still != nullptr && (small == nullptr || is_still_nearer) ? still : small;
  }
  std::optional<Stretch> marked = stretch_;
  if (first_mark_) marked = {std::min(*first_mark_, cursor_), std::max(*first_mark_, cursor_)};
  view_.draw(
      {history_, thumbnails_, path_, picture, cursor_, last_, marked, is_playing_, is_seeking});

  if (is_seeking || dragged_ || wish_ != Wish::stay) return;
  // A long piece of work waits for the end of a loop, or for the keys to rest.
  const bool is_idle =
      is_playing_ ? stretch_ && cursor_ == stretch_->last : began - moved_at_ > rest;
  const double drawn_at = real_time();
  const auto fits = [&](double seconds) {
    const double spent = real_time() - drawn_at;
    return spent < time_to_get_ready + (is_idle ? time_to_get_ready : 0) &&
           (is_idle || seconds < time_to_get_ready);
  };
  const bool loops = stretch_ && is_playing_;
  while (trailers_->follow(loops ? stretch_->first : cursor_, loops, fits)) {
  }
}

}  // namespace gmr
