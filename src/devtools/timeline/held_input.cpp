#include "devtools/timeline/held_input.hpp"

#include <optional>

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

std::optional<InputEvent> release_of(InputEvent event) {
  switch (event.kind) {
    case Kind::key_down: event.kind = Kind::key_up; break;
    case Kind::mouse_down: event.kind = Kind::mouse_up; break;
    case Kind::pad_down: event.kind = Kind::pad_up; break;
    case Kind::pad_connected: event.kind = Kind::pad_disconnected; break;
    case Kind::touch_down: event.kind = Kind::touch_up; break;
    case Kind::focus_lost: event.kind = Kind::focus_gained; break;
    case Kind::pad_axis: event.x = 0; break;
    default: return std::nullopt;
  }
  return event;
}

}  // namespace

void HeldInput::apply(const InputEvent& event) {
  const auto set = [&](Kind hold, auto which) {
    const Control control{hold, event.pad, static_cast<int>(which)};
    if (event.kind == hold) {
      held_[control] = event;
    } else {
      held_.erase(control);
    }
  };
  switch (event.kind) {
    case Kind::key_down:
    case Kind::key_up: return set(Kind::key_down, event.key);
    case Kind::mouse_down:
    case Kind::mouse_up: return set(Kind::mouse_down, event.mouse_button);
    case Kind::pad_down:
    case Kind::pad_up: return set(Kind::pad_down, event.pad_button);
    case Kind::pad_axis: return set(Kind::pad_axis, event.pad_axis);
    case Kind::touch_down:
    case Kind::touch_up: return set(Kind::touch_down, event.touch);
    case Kind::mouse_move: return set(Kind::mouse_move, 0);
    case Kind::focus_lost:
    case Kind::focus_gained: return set(Kind::focus_lost, 0);
    case Kind::pad_disconnected:
      std::erase_if(held_, [&](const auto& entry) {
        const Kind kind = entry.second.kind;
        return (kind == Kind::pad_down || kind == Kind::pad_axis) && entry.second.pad == event.pad;
      });
      [[fallthrough]];
    case Kind::pad_connected: return set(Kind::pad_connected, 0);
    default: return;
  }
}

std::vector<InputEvent> HeldInput::events_to_reach(const HeldInput& other) const {
  std::vector<InputEvent> events;
  for (const auto& [control, event] : held_) {
    const std::optional<InputEvent> release = release_of(event);
    if (release && !other.held_.contains(control)) events.push_back(*release);
  }
  for (const auto& [control, event] : other.held_) {
    const auto ours = held_.find(control);
    if (ours == held_.end() || ours->second != event) events.push_back(event);
  }
  return events;
}

bool HeldInput::holds(Key key) const {
  return held_.contains({Kind::key_down, 0, static_cast<int>(key)});
}

}  // namespace gmr
