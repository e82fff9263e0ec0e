// What the keys and the mouse do while the timeline is open.

#include <algorithm>
#include <utility>

#include "devtools/timeline/time_travel.hpp"

namespace gmr {
namespace {

using Kind = InputEvent::Kind;
using Part = TimelineView::Part;

}  // namespace

void TimeTravel::take(const InputEvent& event) {
  switch (event.kind) {
    case Kind::key_down:
    case Kind::key_repeat: return take_key(event);
    case Kind::mouse_move:
    case Kind::mouse_down:
    case Kind::mouse_up: return take_mouse(event);
    case Kind::mouse_wheel: return view_.zoom(event.y);
    default: return;
  }
}

void TimeTravel::take_key(const InputEvent& event) {
  const bool shifted = held_.holds(Key::left_shift) || held_.holds(Key::right_shift);
  if (event.key == Key::left) return step(shifted ? -60 : -1);
  if (event.key == Key::right) return step(shifted ? 60 : 1);
  if (event.kind == Kind::key_repeat) return;
  switch (event.key) {
    case Key::escape: move_to(last_); [[fallthrough]];
    case Key::f6: wish_ = Wish::play_on; break;
    case Key::space: is_playing_ = !is_playing_; break;
    case Key::home: move_to(1); break;
    case Key::end: move_to(last_); break;
    case Key::up:
    case Key::down: view_.is_at_top = event.key == Key::up; break;
    case Key::left_bracket:
    case Key::right_bracket:
      if (stretch_) {
        mark(cursor_, event.key == Key::left_bracket ? stretch_->last : stretch_->first);
      } else if (first_mark_) {
        mark(*first_mark_, cursor_);
      } else {
        first_mark_ = cursor_;
      }
      break;
    case Key::backspace:
      stretch_.reset();
      first_mark_.reset();
      is_playing_ = false;
      break;
    case Key::tab: for_engine_.push_back({.key = Key::tab, .x = shifted ? -1.0 : 1.0}); break;
    case Key::f3:
      is_inspecting_ = !is_inspecting_;
      stills_.drop_from(0);
      current_frame_ = 0;
      break;
    default: break;
  }
}

void TimeTravel::take_mouse_move(const InputEvent& event) {
  const Affine to_screen = session_.engine().screen().window_to_screen();
  mouse_ = to_screen.inverse().value_or(Affine{}).point({event.x, event.y});
}

void TimeTravel::take_mouse(const InputEvent& event) {
  if (event.kind == Kind::mouse_move) take_mouse_move(event);
  const Part part = view_.part_at(mouse_);
  if (event.kind == Kind::mouse_down && !dragged_ && part == Part::game) {
    const Vec2 place = view_.to_picture(mouse_);
    for_engine_.push_back({.kind = Kind::mouse_down, .x = place.x, .y = place.y});
    if (is_inspecting_) is_playing_ = false;
  } else if (event.kind == Kind::mouse_down && !dragged_ && part != Part::bar) {
    dragged_ = part;
    is_playing_ = false;
    is_marking_ = event.mouse_button == MouseButton::right;
    move_to(view_.frame_at(part, mouse_.x));
    if (is_marking_) {
      stretch_.reset();
      first_mark_ = cursor_;
    }
  } else if (event.kind == Kind::mouse_move && dragged_) {
    move_to(view_.frame_at(*dragged_, mouse_.x));
  } else if (event.kind == Kind::mouse_up && dragged_) {
    dragged_.reset();
    if (is_marking_ && first_mark_) mark(*first_mark_, cursor_);
  }
}

// Between the end of history and the present there is nothing to replay.
void TimeTravel::move_to(std::int64_t frame) {
  frame = frame >= last_ || history_.size() == 0
              ? last_
              : std::clamp<std::int64_t>(frame, 1, history_.size());
  if (std::exchange(cursor_, frame) != frame) moved_at_ = real_time();
  has_stepped_back_ = false;
}

void TimeTravel::step(std::int64_t frames) {
  is_playing_ = false;
  if (frames > 0 && cursor_ == last_) wish_ = Wish::one_more_frame;
  move_to(frames > 0 && cursor_ >= history_.size() ? last_ : cursor_ + frames);
  has_stepped_back_ = frames == -1;
}

void TimeTravel::mark(std::int64_t one_end, std::int64_t other_end) {
  const Stretch stretch{std::min(one_end, other_end),
                        std::min(std::max(one_end, other_end), history_.size())};
  first_mark_.reset();
  stretch_.reset();
  is_playing_ = stretch.first < stretch.last;
  if (!is_playing_) return;
  stretch_ = stretch;
  stills_.drop_from(0);
  path_.clear();
  move_to(stretch.first);
}

// Only the developer's tools hear of them, so the game stays as history has it.
void TimeTravel::give_events_to(Engine& engine) {
  bool has_chosen = false;
  for (const InputEvent& event : std::exchange(for_engine_, {})) {
    if (event.key == Key::tab) {
      has_chosen |= path_.choose_next(engine, static_cast<int>(event.x));
    } else if (is_inspecting_) {
      Inspector::of(engine).pick(engine.screen().window_to_screen().point({event.x, event.y}));
    } else if (stretch_) {
      has_chosen |= path_.choose_near(engine, {event.x, event.y});
    }
  }
  if (!has_chosen || !stretch_) return;
  // The path is found as an engine plays the loop, so the pictures of it will not do.
  stills_.drop_from(0);
  move_to(stretch_->first);
  is_playing_ = true;
}

}  // namespace gmr
