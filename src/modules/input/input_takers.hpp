#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "modules/input/input_event.hpp"

namespace gmr {

// Whoever may take an input event before the game sees it.
class InputTakers {
 public:
  // The first is asked first.
  enum class Turn : std::uint8_t {
    device_watch,
    console,
    developer_tools,
    capture,
    ui,
    touch_controls
  };
  // Says whether it took the event. It may call scripts, and so may raise.
  using Taker = std::function<bool(const InputEvent&)>;

  void add(Turn turn, Taker taker) { takers_.emplace(turn, std::move(taker)); }

  // Says whether the event was taken.
  bool offer(const InputEvent& event) const {
    return std::any_of(takers_.begin(), takers_.end(),
                       [&](const auto& entry) { return entry.second(event); });
  }

 private:
  std::multimap<Turn, Taker> takers_;
};

}  // namespace gmr
