#include "modules/input/input_state.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.hpp"
#include "base/utf8.hpp"

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

constexpr std::size_t slot(Key key) { return static_cast<std::size_t>(key); }

// The keys that a name stands for: the same one twice, unless it names a pair.
constexpr std::pair<Key, Key> sides(Key key) {
  switch (key) {
    case Key::shift: return {Key::left_shift, Key::right_shift};
    case Key::control: return {Key::left_control, Key::right_control};
    case Key::alt: return {Key::left_alt, Key::right_alt};
    default: return {key, key};
  }
}

// A recording does not hold the display's density, so that must not count here.
Affine plain_window_to_screen(Screen screen) {
  screen.set_window(screen.window(), screen.window());
  return screen.window_to_screen();
}

}  // namespace

void InputState::begin_frame(std::span<const InputEvent> events) {
  ++frame_;
  for (Button& button : keys_) button.begin_frame();
  for (Button& button : mouse_buttons_) button.begin_frame();
  for (Gamepad& pad : pads_) pad.begin_frame();
  repeated_.fill(false);
  pressed_keys_.clear();
  text_.clear();
  keys_taken_ = text_taken_ = 0;
  wheel_ = 0;
  clicks_.clear();
  std::erase_if(touches_, [](const Touch& touch) { return touch.lifted; });
  for (Touch& touch : touches_) touch.is_new = false;

  if (std::exchange(release_next_frame_, false)) release_everything();
  for (const InputEvent& event : events) apply(event);
}

void InputState::apply(const InputEvent& event) {
  Button& key = keys_[slot(event.key)];
  Gamepad& pad = pads_.at(static_cast<std::size_t>(event.pad));
  switch (event.kind) {
    case Kind::key_down:
      if (!key.down) pressed_keys_.push_back(event.key);
      key.set(true);
      break;
    case Kind::key_up: key.set(false); break;
    case Kind::key_repeat: repeated_[slot(event.key)] = key.down; break;
    case Kind::text: text_ += event.text; break;
    case Kind::mouse_down: set_mouse_button(event.mouse_button, true); break;
    case Kind::mouse_up: set_mouse_button(event.mouse_button, false); break;
    case Kind::mouse_move: move_mouse({event.x, event.y}); break;
    case Kind::mouse_wheel: wheel_ += event.y; break;
    case Kind::pad_down: pad.set_button(event.pad_button, true); break;
    case Kind::pad_up: pad.set_button(event.pad_button, false); break;
    case Kind::pad_axis: pad.set_axis(event.pad_axis, event.x); break;
    case Kind::pad_connected: pad.set_connected(true); break;
    case Kind::pad_disconnected: pad.set_connected(false); break;
    case Kind::touch_down:
    case Kind::touch_move:
    case Kind::touch_up: apply_touch(event); break;
    case Kind::focus_lost:
      focused_ = false;
      release_everything();
      break;
    case Kind::focus_gained: focused_ = true; break;
    case Kind::safe_area: insets_ = event.insets; break;
    case Kind::composition:
    case Kind::clipboard:
    case Kind::locale:
    case Kind::key_label:
    case Kind::resize: break;
  }
}

void InputState::follow(const Screen& screen) {
  const Affine now = plain_window_to_screen(screen);
  if (now == window_to_screen_) return;
  const Affine change = now * *std::exchange(window_to_screen_, now).inverse();
  if (mouse_is_known_) mouse_ = change.point(mouse_);
  for (Click& click : clicks_) click.position = change.point(click.position);
  for (Touch& touch : touches_) touch.position = change.point(touch.position);
}

Rect InputState::safe_area(const Screen& screen) const {
  const Vec2 size = screen.size().vec();
  const Affine to_screen = plain_window_to_screen(screen);
  const auto inset = [&](std::size_t side) { return static_cast<double>(insets_[side]); };
  const Vec2 first = to_screen.point({inset(0), inset(1)});
  const Vec2 last = to_screen.point(screen.window().vec() - Vec2{inset(2), inset(3)});
  // A side with no inset is the screen's own, whatever the mapping rounds it to.
  const auto edge = [&](std::size_t side, double at, double own, double low, double high) {
    return insets_[side] == 0 ? own : std::clamp(at, low, high);
  };
  const Vec2 low{edge(0, first.x, 0, 0, size.x), edge(1, first.y, 0, 0, size.y)};
  const Vec2 high{edge(2, last.x, size.x, low.x, size.x), edge(3, last.y, size.y, low.y, size.y)};
  const Vec2 corner = screen.to_ui(low);
  const Vec2 extent = screen.to_ui(high - low);
  return {corner.x, corner.y, extent.x, extent.y};
}

void InputState::move_mouse(Vec2 to) {
  mouse_ = to;
  mouse_is_known_ = true;
}

void InputState::apply_touch(const InputEvent& event) {
  auto touch = std::find_if(touches_.begin(), touches_.end(), [&](const Touch& other) {
    return other.id == event.touch && !other.lifted;
  });
  const bool begins = touch == touches_.end();
  if (begins) {
    if (event.kind != Kind::touch_down) return;
    const auto is_lifted = [](const Touch& other) { return other.lifted; };
    if (std::all_of(touches_.begin(), touches_.end(), is_lifted)) mouse_touch_ = event.touch;
    touch = touches_.insert(touches_.end(), Touch{event.touch, {}});
  }

  const bool is_mouse = mouse_touch_ == event.touch;
  if (event.kind == Kind::touch_up) {
    touch->lifted = true;
    if (!touch->is_new) touches_.erase(touch);
    if (is_mouse) {
      mouse_touch_.reset();
      set_mouse_button(MouseButton::left, false);
    }
  } else {
    touch->position = {event.x, event.y};
    if (is_mouse) move_mouse(touch->position);
    if (is_mouse && begins) set_mouse_button(MouseButton::left, true);
  }
}

void InputState::set_mouse_button(MouseButton which, bool down) {
  Button& button = mouse_buttons_[static_cast<std::size_t>(which)];
  if (down && !button.down) clicks_.push_back({which, mouse_});
  button.set(down);
}

void InputState::release_everything() {
  for (Button& button : keys_) button.set(false);
  for (Button& button : mouse_buttons_) button.set(false);
  for (Gamepad& pad : pads_) pad.release_all();
  touches_.clear();
  mouse_touch_.reset();
}

Button InputState::key(Key which) const {
  const auto [left, right] = sides(which);
  return keys_[slot(left)] | keys_[slot(right)];
}

bool InputState::key_repeated(Key which) const {
  const auto [left, right] = sides(which);
  return key(which).pressed || repeated_[slot(left)] || repeated_[slot(right)];
}

std::optional<Key> InputState::take_key() {
  if (keys_taken_ == pressed_keys_.size()) return std::nullopt;
  return pressed_keys_[keys_taken_++];
}

std::optional<char32_t> InputState::take_character() {
  std::string_view rest = std::string_view(text_).substr(text_taken_);
  if (rest.empty()) return std::nullopt;
  const char32_t character = gmr::take_character(rest);
  text_taken_ = text_.size() - rest.size();
  return character;
}

Button InputState::pad_button(PadButton which, std::optional<int> pad) const {
  if (pad) return pads_.at(static_cast<std::size_t>(*pad)).button(which);
  Button all;
  for (const Gamepad& each : pads_) all = all | each.button(which);
  return all;
}

double InputState::pad_strength(PadButton which, std::optional<int> pad) const {
  if (pad) return pads_.at(static_cast<std::size_t>(*pad)).strength(which, dead_zone_);
  double strongest = 0;
  for (const Gamepad& each : pads_) {
    if (each.connected()) strongest = std::max(strongest, each.strength(which, dead_zone_));
  }
  return strongest;
}

double InputState::pad_axis(PadAxis which, std::optional<int> pad) const {
  if (pad) return pads_.at(static_cast<std::size_t>(*pad)).axis(which, dead_zone_);
  double furthest = 0;
  for (const Gamepad& each : pads_) {
    const double position = each.axis(which, dead_zone_);
    if (std::abs(position) > std::abs(furthest)) furthest = position;
  }
  return furthest;
}

void InputState::set_dead_zone(double share) {
  if (!(share >= 0 && share < 1)) {
    fail(Fault::argument, "the dead zone must be at least 0 and less than 1, got ", share);
  }
  dead_zone_ = share;
}

}  // namespace gmr
