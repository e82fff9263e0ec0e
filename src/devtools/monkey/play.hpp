#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/math/vec2.hpp"
#include "modules/input/input_event.hpp"

namespace gmr::monkey {

inline constexpr double frame_seconds = 1.0 / 60;

// One thing that a player does, such as a press and its release. Shrinking keeps or drops it whole.
struct Move {
  std::int64_t frame = 1;
  std::vector<InputEvent> start;
  // These come `hold` frames later, which is at least 1 if there are any.
  std::vector<InputEvent> end;
  std::int64_t hold = 0;

  // For whoever reads the result: the actions that it works, and the name of the widget that it
  // clicks, as Ruby.
  std::string actions;
  std::string widget;
  // If it clicks a widget off the point that a test would, that point.
  std::optional<Vec2> plainer_click;
};

// The input from the start of a game, with its moves in order. Frames count from 1.
struct Play {
  std::vector<Move> moves;
  std::int64_t frames = 0;

  // Ends at this frame, and leaves out what comes after it.
  void stop_at(std::int64_t frame);
};

// The events of the frames to come. In each, what ends is before what starts.
class Schedule {
 public:
  // Moves are added in order.
  void add(const Move& move);
  std::vector<InputEvent> take(std::int64_t frame);
  // Whether the event is still to come.
  bool has(const InputEvent& event) const;

 private:
  std::map<std::int64_t, std::vector<InputEvent>> events_;
};

}  // namespace gmr::monkey
