#include "modules/ui/keys.hpp"

#include <utility>

#include "base/utf8.hpp"
#include "modules/ui/navigation.hpp"

namespace gmr::ui {
namespace {

using Command = Keys::Command;
using Step = LineEditor::Step;

constexpr double repeat_delay = 0.4;
constexpr double repeat_interval = 0.08;

bool repeats(Command command) { return command <= Command::erase; }

std::optional<Command> command_for(Key key, bool shift) {
  switch (key) {
    case Key::up: return Command::up;
    case Key::down: return Command::down;
    case Key::left: return Command::left;
    case Key::right: return Command::right;
    case Key::tab: return shift ? Command::previous : Command::next;
    case Key::page_up: return Command::page_up;
    case Key::page_down: return Command::page_down;
    case Key::home: return Command::home;
    case Key::end: return Command::end;
    case Key::enter:
    case Key::keypad_enter:
    case Key::space: return shift ? Command::grab : Command::press;
    case Key::escape: return Command::cancel;
    default: return std::nullopt;
  }
}

std::optional<Command> command_for(PadButton button) {
  switch (button) {
    case PadButton::dpad_up:
    case PadButton::left_stick_up: return Command::up;
    case PadButton::dpad_down:
    case PadButton::left_stick_down: return Command::down;
    case PadButton::dpad_left:
    case PadButton::left_stick_left: return Command::left;
    case PadButton::dpad_right:
    case PadButton::left_stick_right: return Command::right;
    case PadButton::left_trigger: return Command::page_up;
    case PadButton::right_trigger: return Command::page_down;
    case PadButton::a: return Command::press;
    case PadButton::b: return Command::cancel;
    case PadButton::x: return Command::erase;
    case PadButton::y: return Command::grab;
    default: return std::nullopt;
  }
}

// The buttons that an axis is also read as.
std::array<PadButton, 2> buttons_of(PadAxis axis) {
  switch (axis) {
    case PadAxis::left_x: return {PadButton::left_stick_left, PadButton::left_stick_right};
    case PadAxis::left_y: return {PadButton::left_stick_up, PadButton::left_stick_down};
    case PadAxis::left_trigger: return {PadButton::left_trigger, PadButton::left_trigger};
    case PadAxis::right_trigger: return {PadButton::right_trigger, PadButton::right_trigger};
    default: return {PadButton::right_stick_left, PadButton::right_stick_right};
  }
}

// Whether a field has a use for the key, if only for what it types.
bool is_for_typing(Key key) {
  const bool is_function = key >= Key::f1 && key <= Key::f12;
  const bool has_command = key != Key::space && command_for(key, false);
  return !is_function && !has_command && key != Key::pause && key != Key::menu;
}

// A list declares only the rows in view, so after it has moved, its next ones come with the draw.
bool lacks_rows(const Node* node) {
  for (; node != nullptr; node = node->parent) {
    const Scrolling& scrolling = node->scrolling;
    if (node->kind == Kind::list && scrolling.offset != scrolling.shown_offset) return true;
  }
  return false;
}

bool reads_leftwards(const Node& field) {
  return field.text.caret_x(0) > field.text.caret_x(field.text.string().size());
}

}  // namespace

bool Keys::take(const InputEvent& event) {
  using Event = InputEvent::Kind;
  switch (event.kind) {
    case Event::key_down:
      down_.set(static_cast<std::size_t>(event.key));
      return take_key(event.key, false);
    case Event::key_repeat: return take_key(event.key, true);
    case Event::key_up:
      down_.reset(static_cast<std::size_t>(event.key));
      if (held_ && held_->key == event.key) held_.reset();
      return false;
    case Event::text: return take_text(event.text);
    case Event::pad_down:
    case Event::pad_up:
    case Event::pad_axis:
    case Event::pad_disconnected: return take_pad(event);
    case Event::focus_lost:
      down_.reset();
      pads_ = {};
      taken_ = {};
      held_.reset();
      waiting_.clear();
      return false;
    default: return false;
  }
}

bool Keys::take_key(Key key, bool is_repeat) {
  const bool is_held = held_ && held_->key == key;
  if (is_repeat && is_held) {
    // The system repeats it, so the UI does not.
    held_->seconds_to_repeat = HUGE_VAL;
    took_space_ = key == Key::space;
    if (repeats(held_->command) && !must_wait()) perform(*held_, true);
    return true;
  }
  Node* node = pages_.focused();
  if (node != nullptr && node->kind == Kind::field && edit(*node, key)) return true;
  // With these it is a shortcut of the game's or the system's, such as Alt+Enter.
  const bool is_chord = is_down(Key::left_alt) || is_down(Key::right_alt) ||
                        is_down(Key::left_control) || is_down(Key::right_control);
  const auto command = command_for(key, shift_is_down());
  if (!command || is_repeat || is_chord || !begin({*command, key})) return false;
  took_space_ = key == Key::space;
  return true;
}

bool Keys::take_text(std::string_view typed) {
  if (typed == " " && std::exchange(took_space_, false)) return true;
  Node* node = pages_.focused();
  if (node == nullptr || node->kind != Kind::field) return false;
  if (node->editor.insert(painter_, typed)) interaction_.edited(*node);
  interaction_.feedback.seconds_since_edit = 0;
  interaction_.feedback.spelling = 0;
  reveal(*node);
  return true;
}

bool Keys::edit(Node& field, Key key) {
  LineEditor& editor = field.editor;
  const bool control = is_down(Key::left_control) || is_down(Key::right_control);
  const bool system = is_down(Key::left_super) || is_down(Key::right_super);
  // Windows reports AltGr, which types, as Control with Alt.
  const bool alt = is_down(Key::left_alt) || is_down(Key::right_alt);
  const Step step = system ? Step::line : control || alt ? Step::word : Step::cluster;
  const bool shift = shift_is_down();
  interaction_.feedback.seconds_since_edit = 0;
  if (key == Key::left || key == Key::right) {
    editor.move(painter_, step, (key == Key::right) != reads_leftwards(field), shift);
  } else if (key == Key::home || key == Key::end) {
    editor.move(painter_, Step::line, key == Key::end, shift);
  } else if (key == Key::backspace || key == Key::delete_key) {
    if (editor.erase(painter_, step, key == Key::delete_key)) interaction_.edited(field);
  } else if ((control && !alt) || system || (shift && key == Key::insert)) {
    if (edit_by_shortcut(field, key == Key::insert ? (shift ? Key::v : Key::c) : key)) {
      interaction_.edited(field);
    }
    return is_for_typing(key);
  } else {
    return is_for_typing(key);
  }
  return true;
}

// Says whether the text changed.
bool Keys::edit_by_shortcut(Node& field, Key key) {
  LineEditor& editor = field.editor;
  if (key == Key::a) editor.select_all();
  if (key == Key::v) return editor.insert(painter_, desktop_.clipboard());
  const std::string_view selected = editor.selected();
  const bool can_copy =
      !selected.empty() && is_utf8(selected) && selected.find('\0') == selected.npos;
  if ((key != Key::c && key != Key::x) || !can_copy) return false;
  desktop_.set_clipboard(selected);
  return key == Key::x && editor.erase(painter_, Step::cluster, false);
}

bool Keys::take_pad(const InputEvent& event) {
  using Event = InputEvent::Kind;
  Gamepad& pad = pads_.at(static_cast<std::size_t>(event.pad));
  auto& taken = taken_.at(static_cast<std::size_t>(event.pad));
  pad.begin_frame();
  if (event.kind == Event::pad_disconnected) {
    pad.set_connected(false);
  } else if (event.kind == Event::pad_axis) {
    pad.set_axis(event.pad_axis, event.x);
  } else {
    pad.set_button(event.pad_button, event.kind == Event::pad_down);
  }
  if (held_ && !held_->key && held_->pad == event.pad && !pad.button(held_->button).down) {
    held_.reset();
  }
  for (std::size_t i = 0; i < pad_button_count; ++i) {
    const auto button = static_cast<PadButton>(i);
    const auto command = command_for(button);
    if (!pad.button(button).down) taken.reset(i);
    if (pad.button(button).pressed && command) taken[i] = begin({*command, {}, button, event.pad});
  }
  // A stick stays hidden until it has come back, so that the game is left with a small value.
  const auto is_taken = [&](PadButton button) { return taken[static_cast<std::size_t>(button)]; };
  if (event.kind != Event::pad_axis)
    return event.kind == Event::pad_down && is_taken(event.pad_button);
  const auto [one, other] = buttons_of(event.pad_axis);
  return is_taken(one) || is_taken(other);
}

bool Keys::needs_draw() { return pages_.is_refocusing() || lacks_rows(pages_.focused()); }

bool Keys::begin(const Held& held) {
  if (must_wait()) {
    waiting_.push_back(held);
  } else if (!perform(held, false)) {
    return false;
  }
  held_ = held;
  held_->seconds_to_repeat = repeat_delay;
  const Node* node = pages_.focused();
  interaction_.feedback.held_by_key =
      held.command == Command::press && node != nullptr ? node->key : 0;
  return true;
}

bool Keys::perform(const Held& held, bool is_repeat) {
  Feedback& feedback = interaction_.feedback;
  if (held.command == Command::cancel && feedback.carried != 0) {
    interaction_.drop(nullptr);
    return true;
  }
  Node* node = pages_.focused();
  if (node == nullptr) return held.command == Command::cancel && interaction_.cancel();
  if (feedback.spelling == node->key && !held.key) return spell(*node, held.command);
  switch (held.command) {
    case Command::next:
    case Command::previous: return go_to(next_in_order(*node, held.command == Command::previous));
    case Command::page_up:
    case Command::page_down:
    case Command::home:
    case Command::end: return turn_page(*node, held.command);
    case Command::grab:
      if (!node->drag || feedback.carried != 0) return held.key && press(*node, false);
      interaction_.pick_up(*node);
      return true;
    case Command::press: return press(*node, !held.key);
    case Command::erase: return false;
    case Command::cancel:
      // A field that is a screen's first widget is not left, so that Escape can close the screen.
      if (node->kind != Kind::field || node->autofocus || !held.key) return interaction_.cancel();
      pages_.blur();
      return true;
    default: return move(*node, held.command, is_repeat);
  }
}

bool Keys::press(Node& node, bool by_pad) {
  if (interaction_.feedback.carried != 0) {
    interaction_.drop(interaction_.drop_target_at(&node));
  } else if (node.kind == Kind::field && by_pad) {
    interaction_.feedback.spelling = node.key;
    node.editor.move_to(node.editor.text().size(), false);
    if (node.editor.text().empty()) spell(node, Command::right);
  } else if (node.kind == Kind::field) {
    if (!node.on_submit) return go_to(next_in_order(node, false));
    interaction_.submit(node);
  } else if (!interaction_.press(node)) {
    if (!node.drag) return false;
    interaction_.pick_up(node);
  }
  reveal(node);
  return true;
}

// As in an arcade: up and down turn the letter before the caret, and right at the end adds one.
bool Keys::spell(Node& field, Command command) {
  LineEditor& editor = field.editor;
  bool changed = false;
  if (command == Command::up || command == Command::down) {
    changed = editor.spin(painter_, command == Command::down);
  } else if (command == Command::right && editor.caret() == editor.text().size()) {
    changed = editor.insert(painter_, "A");
  } else if (command == Command::left || command == Command::right) {
    editor.move(painter_, Step::cluster, command == Command::right, false);
    if (editor.caret() == 0) editor.move(painter_, Step::cluster, true, false);
  } else if (command == Command::erase) {
    changed = editor.erase(painter_, Step::cluster, false);
  } else if (command == Command::press || command == Command::cancel) {
    interaction_.feedback.spelling = 0;
    if (command == Command::press) interaction_.submit(field);
  } else {
    return false;
  }
  if (changed) interaction_.edited(field);
  return true;
}

bool Keys::go_to(Node* node) {
  if (node == nullptr) return false;
  interaction_.focus(*node);
  reveal(*node);
  return true;
}

bool Keys::move(Node& node, Command command, bool is_repeat) {
  const Direction direction{command == Command::up || command == Command::down ? Axis::y : Axis::x,
                            command == Command::down || command == Command::right ? 1.0 : -1.0};
  const double onwards =
      direction.axis == Axis::x && node.mirrored ? -direction.sign : direction.sign;
  if (direction.axis == Axis::x && (node.kind == Kind::slider || node.kind == Kind::select)) {
    interaction_.step(node, onwards > 0);
    reveal(node);
    return true;
  }
  // A scroll is gone through to its end before the focus leaves it.
  for (Node* scroll = node.scrolls() ? &node : node.enclosing_scroll(); scroll != nullptr;
       scroll = scroll->enclosing_scroll()) {
    if (scroll != &node && go_to(neighbor(node, direction, scroll))) return true;
    const double line = onwards * scroll->style->lines(2);
    if (scroll->box.axis == direction.axis && scroll_by(*scroll, line)) return true;
  }
  return go_to(neighbor(node, direction, nullptr)) ||
         (!is_repeat && go_to(wrapped_neighbor(node, direction)));
}

bool Keys::turn_page(Node& node, Command command) {
  Node* scroll = node.scrolls() ? &node : node.enclosing_scroll();
  if (scroll == nullptr) return false;
  const Axis axis = scroll->box.axis;
  const double sign = command == Command::page_down || command == Command::end ? 1 : -1;
  const bool to_end = command == Command::home || command == Command::end;
  const double view = along(scroll->rect.size(), axis);
  const bool moved = scroll_by(*scroll, sign * (to_end ? scroll->scrolling.limit : view * 0.9));
  Vec2 point = node.rect.center();
  if (to_end || !moved) {
    const double edge = axis == Axis::x && scroll->mirrored ? -sign : sign;
    (axis == Axis::x ? point.x : point.y) = along(scroll->rect.center(), axis) + edge * view / 2;
  }
  if (scroll != &node) pages_.refocus_within(*scroll, point);
  return true;
}

void Keys::step(double seconds) {
  took_space_ = false;
  Feedback& feedback = interaction_.feedback;
  feedback.seconds_since_edit += seconds;
  while (!waiting_.empty() && !needs_draw()) {
    perform(waiting_.front(), false);
    waiting_.pop_front();
  }
  if (!held_) {
    feedback.held_by_key = 0;
  } else if (repeats(held_->command) && (held_->seconds_to_repeat -= seconds) <= 0) {
    held_->seconds_to_repeat = repeat_interval;
    if (!must_wait()) perform(*held_, true);
  }
  Node* node = pages_.focused();
  if (node == nullptr || node->key != feedback.spelling) feedback.spelling = 0;
  if (feedback.carried != 0 && !feedback.carried_by) {
    const Node* target = interaction_.drop_target_at(node);
    feedback.drop_target = target != nullptr ? target->key : 0;
  }
}

}  // namespace gmr::ui
