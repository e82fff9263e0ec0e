#pragma once

#include <array>

#include "devtools/picking/picker.hpp"
#include "engine/engine.hpp"

namespace gmr {

// What F3 shows: a graph of the last frames with figures under it, and in a pause, what a click
// picks.
class Inspector {
 public:
  static Inspector& of(Engine& engine) { return engine.vm().service<Inspector>(); }
  // Call once the developer's Ruby has loaded.
  explicit Inspector(Engine& engine);

  void frame_ended(const FrameTimes& times);
  void will_reload() { picker_.forget(); }

  // The rest is for the timeline. F3 in a frame is part of the game's history, and F3 in a pause is
  // not, so a pause says what it wants. That holds until the end of the next frame.
  void show_for_pause(std::optional<bool> shown) { shown_for_pause_ = shown; }
  bool is_shown() const { return shown_for_pause_.value_or(is_open_); }
  // Whether it was watching while the last frame was drawn. If not, there is nothing to pick.
  bool has_watched_frame() const { return has_watched_frame_; }
  // `point` is in the units of input events.
  void pick(Vec2 point) { picker_.click(point); }

 private:
  void toggle();
  void begin_game_frame();
  void draw_figures(Overlay& overlay) const;

  ruby::Vm& vm_;
  const RunState& state_;
  Picker picker_;
  std::array<FrameTimes, 120> history_{};
  std::size_t recorded_ = 0;
  bool is_open_ = false;
  std::optional<bool> shown_for_pause_;
  bool has_watched_frame_ = false;
};

}  // namespace gmr
