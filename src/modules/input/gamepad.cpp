#include "modules/input/gamepad.hpp"

#include <algorithm>
#include <cmath>

namespace gmr {
namespace {

// An axis presses its button at one point and releases it at a lower one, so that a stick that
// trembles at the edge makes one press.
constexpr double press_point = 0.5;
constexpr double release_point = 0.4;

struct Direction {
  PadButton button;
  PadAxis axis;
  double sign;
};

constexpr std::array<Direction, 10> directions{{
    {PadButton::left_stick_left, PadAxis::left_x, -1},
    {PadButton::left_stick_right, PadAxis::left_x, 1},
    {PadButton::left_stick_up, PadAxis::left_y, -1},
    {PadButton::left_stick_down, PadAxis::left_y, 1},
    {PadButton::right_stick_left, PadAxis::right_x, -1},
    {PadButton::right_stick_right, PadAxis::right_x, 1},
    {PadButton::right_stick_up, PadAxis::right_y, -1},
    {PadButton::right_stick_down, PadAxis::right_y, 1},
    {PadButton::left_trigger, PadAxis::left_trigger, 1},
    {PadButton::right_trigger, PadAxis::right_trigger, 1},
}};

// Null for a plain button.
const Direction* direction_of(PadButton button) {
  const int index = static_cast<int>(button) - static_cast<int>(directions.front().button);
  return index < 0 ? nullptr : &directions[static_cast<std::size_t>(index)];
}

bool is_trigger(PadAxis axis) { return axis >= PadAxis::left_trigger; }

}  // namespace

std::optional<PadAxis> axis_of(PadButton button) {
  const Direction* direction = direction_of(button);
  return direction != nullptr ? std::optional(direction->axis) : std::nullopt;
}

double Gamepad::axis(PadAxis which, double dead_zone) const {
  const auto index = static_cast<std::size_t>(which);
  const double position = axes_[index];
  const double across = is_trigger(which) ? 0 : axes_[index ^ 1U];
  const double reach = std::sqrt(position * position + across * across);
  if (reach <= dead_zone) return 0;
  if (reach >= 1) return position;
  return position / reach * (reach - dead_zone) / (1 - dead_zone);
}

double Gamepad::strength(PadButton which, double dead_zone) const {
  if (const Direction* direction = direction_of(which)) {
    return std::max(0.0, axis(direction->axis, dead_zone) * direction->sign);
  }
  return button(which).down ? 1 : 0;
}

void Gamepad::begin_frame() {
  for (Button& button : buttons_) button.begin_frame();
}

void Gamepad::set_connected(bool connected) {
  connected_ = connected;
  if (!connected) release_all();
}

void Gamepad::set_button(PadButton which, bool down) {
  connected_ = true;
  if (const Direction* direction = direction_of(which)) {
    if (down || button(which).down) set_axis(direction->axis, down ? direction->sign : 0);
  } else {
    buttons_[static_cast<std::size_t>(which)].set(down);
  }
}

void Gamepad::set_axis(PadAxis which, double position) {
  connected_ = true;
  position = std::clamp(position, is_trigger(which) ? 0.0 : -1.0, 1.0);
  axes_[static_cast<std::size_t>(which)] = position;
  for (const Direction& direction : directions) {
    if (direction.axis != which) continue;
    Button& button = buttons_[static_cast<std::size_t>(direction.button)];
    button.set(position * direction.sign >= (button.down ? release_point : press_point));
  }
}

void Gamepad::release_all() {
  for (Button& button : buttons_) button.set(false);
  axes_.fill(0);
}

}  // namespace gmr
