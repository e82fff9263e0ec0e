#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "modules/input/input_event.hpp"

namespace gmr {

// Where a run of events has left each key, button, stick and finger.
class HeldInput {
 public:
  void apply(const InputEvent& event);
  // The events that take a game from this state to the other.
  std::vector<InputEvent> events_to_reach(const HeldInput& other) const;
  bool holds(Key key) const;

 private:
  // The kind of the event that takes hold of it, the pad, and which one it is.
  using Control = std::tuple<InputEvent::Kind, int, int>;

  std::map<Control, InputEvent> held_;
};

}  // namespace gmr
