#include "devtools/monkey/chooser.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "modules/input/text_input.hpp"

namespace gmr::monkey {
namespace {

using Kind = InputEvent::Kind;
using Other = Polls::Other;

// An action has a weight of 1. This is for what the game has shown no sign of wanting.
constexpr double rare = 0.02;

constexpr std::array<std::string_view, 12> phrases{
    "a",           "Ana",         " ",      "0",
    "-1",          "é",           "日本語", "שלום",
    "👩‍🚀", "[b]%{x}%s[/", "\"\\/.", "A rather long line of text, to fill a field"};
constexpr std::array menu_keys{Key::up,  Key::down,  Key::left,   Key::right,    Key::enter,
                               Key::tab, Key::space, Key::escape, Key::backspace};
constexpr std::array<Vec2, 5> window_sizes{
    {{320, 240}, {1280, 720}, {360, 800}, {801, 599}, {64, 48}}};

// Under `gmr run` these open the console, restart and pause, so a script with them would not
// repeat.
bool is_reserved(const Control& control) {
  return control == Control(Key::grave) || control == Control(Key::f5) ||
         control == Control(Key::f6);
}

InputEvent mouse_at(Vec2 point) { return {.kind = Kind::mouse_move, .x = point.x, .y = point.y}; }
InputEvent mouse_down(MouseButton button) {
  return {.kind = Kind::mouse_down, .mouse_button = button};
}
InputEvent mouse_up(MouseButton button) { return {.kind = Kind::mouse_up, .mouse_button = button}; }

Move click(Vec2 point, MouseButton button = MouseButton::left) {
  return {.start = {mouse_at(point), mouse_down(button), mouse_up(button)}};
}

}  // namespace

std::int64_t Chooser::from_1_to(std::int64_t most) {
  return 1 + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(most));
}

double Chooser::share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

Vec2 Chooser::point_in(const Rect& rect) {
  return {std::floor(rect.x + rect.w * share()), std::floor(rect.y + rect.h * share())};
}

void Chooser::begin_start() {
  longest_gap_ = any_of(std::array{1, 3, 3, 8, 20, 60});
  longest_hold_ = any_of(std::array{1, 1, 4, 30, 200});
  is_even_ = one_in(2);
  tastes_.clear();
  last_option_.clear();
  next_frame_ = from_1_to(longest_gap_);
}

std::optional<Move> Chooser::choose(ruby::Vm& vm, const Polls& polls, const Schedule& coming,
                                    std::int64_t frame) {
  if (frame < next_frame_) return std::nullopt;
  next_frame_ = frame + from_1_to(longest_gap_);
  const Vec2 size = vm.service<Screen>().size().vec();
  screen_ = {0, 0, size.x, size.y};
  options_.clear();
  offer_controls(vm, polls);
  offer_widgets(vm);
  offer_the_rest(vm, polls);

  // Doing nothing has a weight too, or a game that listens for nothing would get only rare moves.
  double left = 0.2;
  for (const Option& option : options_) left += option.weight;
  left *= share();
  for (const Option& option : options_) {
    left -= option.weight;
    if (left >= 0) continue;
    Move move = option.make();
    // No device presses what is already down.
    if (move.start.empty() || coming.has(move.start.back())) break;
    if (!move.end.empty() && coming.has(move.end.back())) break;
    move.frame = frame;
    last_option_ = option.name;
    return move;
  }
  return std::nullopt;
}

void Chooser::offer(std::string name, double weight, std::function<Move()> make) {
  const auto [taste, is_new] = tastes_.try_emplace(name, 1);
  if (is_new && !is_even_) taste->second = any_of(std::array{0, 0, 1, 1, 1, 5});
  if (const auto quits = quits_.find(name); quits != quits_.end()) {
    weight /= (1.0 + quits->second) * (1.0 + quits->second);
  }
  options_.push_back({std::move(name), weight * taste->second, std::move(make)});
}

void Chooser::offer_controls(ruby::Vm& vm, const Polls& polls) {
  for (const ActionTarget& action : actions_that_answer(vm)) {
    // Mostly the first control, which makes the plainest test.
    offer(":" + action.name, 1, [this, action] {
      return press(one_in(8) ? any_of(action.controls) : action.controls.front(), action.pad);
    });
  }
  const auto offer_control = [this](Control control) {
    offer(name_of_control(control), 1, [this, control] { return press(control); });
  };
  for (const auto& [control, frame] : polls.controls()) offer_control(control);
  if (!polls.has(Other::any_key)) return;
  for (const Key key : likely_keys_) offer_control(key);
}

void Chooser::offer_widgets(ruby::Vm& vm) {
  widgets_ = usable_widgets(vm);
  if (widgets_.empty()) return;
  // Each of a long list's rows counts for less, and only some are offered at a time.
  constexpr std::size_t most = 12;
  for (std::size_t i = 0; i < std::min(most, widgets_.size()); ++i) {
    const WidgetTarget widget = widgets_.size() > most ? any_of(widgets_) : widgets_[i];
    offer("widget " + std::to_string(widget.key), 1, [this, widget] { return work(widget); });
  }
  for (const Key key : menu_keys) {
    offer(name_of_control(key), 0.2, [this, key] { return press(key); });
  }
}

void Chooser::offer_the_rest(ruby::Vm& vm, const Polls& polls) {
  const auto weight = [&](Other other) { return polls.has(other) ? 1 : rare; };
  offer("any key", weight(Other::any_key), [this] {
    const auto key = static_cast<Key>(from_1_to(static_cast<int>(Key::right_super) + 1) - 1);
    return key == Key::f3 ? Move{} : press(key);
  });
  offer("any click", rare,
        [this] { return press(one_in(3) ? MouseButton::right : MouseButton::left); });
  offer("any pad button", rare,
        [this] { return press(static_cast<PadButton>(from_1_to(pad_button_count) - 1)); });
  offer("pointer", weight(Other::pointer),
        [this] { return Move{.start = {mouse_at(point_in(screen_))}}; });
  offer("wheel", widgets_.empty() ? weight(Other::wheel) : 0.5, [this] {
    const Rect over = widgets_.empty() ? screen_ : any_of(widgets_).rect;
    return Move{
        .start = {mouse_at(point_in(over)),
                  {.kind = Kind::mouse_wheel, .y = any_of(std::array{-3.0, -1.0, 1.0, 3.0})}}};
  });
  offer("sticks", weight(Other::sticks), [this] {
    const InputEvent rest{.kind = Kind::pad_axis,
                          .pad_axis = static_cast<PadAxis>(from_1_to(pad_axis_count) - 1)};
    InputEvent push = rest;
    push.x = any_of(std::array{-1.0, -0.5, 0.3, 1.0});
    return Move{.start = {push}, .end = {rest}, .hold = from_1_to(longest_hold_)};
  });
  if (vm.service<TextInput>().is_wanted()) {
    offer("typing", 2, [this] {
      return Move{.start = {{.kind = Kind::text, .text = std::string(any_of(phrases))}}};
    });
    offer("editing", 1, [this] {
      return press(any_of(std::array{Key::backspace, Key::delete_key, Key::enter, Key::home}));
    });
  }
  offer("focus", rare / 4, [this] {
    return Move{.start = {{Kind::focus_lost}}, .end = {{Kind::focus_gained}}, .hold = from_1_to(4)};
  });
  offer("resize", rare / 4, [this] {
    const Vec2 size = any_of(window_sizes);
    return Move{.start = {{.kind = Kind::resize, .x = size.x, .y = size.y}}};
  });
}

Move Chooser::press(Control control, int pad) {
  if (is_reserved(control)) return {};
  controls_tried_.insert(control);
  const std::int64_t hold = one_in(4) ? 1 : from_1_to(longest_hold_);
  if (const auto* button = std::get_if<MouseButton>(&control)) {
    const Vec2 point = point_in(screen_);
    if (one_in(2)) return click(point, *button);
    Move move{
        .start = {mouse_at(point), mouse_down(*button)}, .end = {mouse_up(*button)}, .hold = hold};
    if (one_in(2)) move.end.insert(move.end.begin(), mouse_at(point_in(screen_)));
    return move;
  }
  InputEvent down;
  if (const auto* button = std::get_if<PadButton>(&control)) {
    down = {.kind = Kind::pad_down, .pad_button = *button, .pad = pad};
  } else {
    down = {.kind = Kind::key_down, .key = std::get<Key>(on_device(control))};
  }
  InputEvent up = down;
  up.kind = down.kind == Kind::key_down ? Kind::key_up : Kind::pad_up;
  return {.start = {down}, .end = {up}, .hold = hold};
}

Move Chooser::work(const WidgetTarget& widget) {
  widgets_tried_.insert(widget.key);
  if (!widget.can_drag || one_in(3)) {
    return click(widget.has_parts && one_in(4) ? point_in(widget.rect) : widget.click_point);
  }
  const Vec2 to = point_in(one_in(4) ? screen_ : any_of(widgets_).rect);
  return {.start = {mouse_at(widget.click_point), mouse_down(MouseButton::left)},
          .end = {mouse_at(to), mouse_up(MouseButton::left)},
          .hold = from_1_to(4)};
}

}  // namespace gmr::monkey
