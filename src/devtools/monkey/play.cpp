#include "devtools/monkey/play.hpp"

#include <algorithm>

namespace gmr::monkey {

void Play::stop_at(std::int64_t frame) {
  frames = frame;
  std::erase_if(moves, [&](const Move& move) { return move.frame > frame; });
  for (Move& move : moves) move.hold = std::min(move.hold, frame + 1 - move.frame);
}

void Schedule::add(const Move& move) {
  for (const InputEvent& event : move.start) events_[move.frame].push_back(event);
  for (const InputEvent& event : move.end) events_[move.frame + move.hold].push_back(event);
}

std::vector<InputEvent> Schedule::take(std::int64_t frame) {
  auto due = events_.extract(frame);
  return due ? std::move(due.mapped()) : std::vector<InputEvent>{};
}

bool Schedule::has(const InputEvent& event) const {
  return std::any_of(events_.begin(), events_.end(), [&](const auto& due) {
    return std::find(due.second.begin(), due.second.end(), event) != due.second.end();
  });
}

}  // namespace gmr::monkey
