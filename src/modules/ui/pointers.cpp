#include "modules/ui/pointers.hpp"

#include <algorithm>
#include <utility>

#include "modules/ui/navigation.hpp"
#include "modules/ui/widget_parts.hpp"

namespace gmr::ui {
namespace {

constexpr double long_press_seconds = 0.35;
constexpr double double_click_seconds = 0.35;
constexpr double fling_decay = 4;  // a fling slows by e to this power in a second

// How far a pointer may move, and still click.
double slop(const Node& node) { return *node.style->size * 0.4; }

template <class Test>
Node* nearest_above(Node* node, Test test) {
  while (node != nullptr && !test(*node)) node = node->parent;
  return node;
}

Node* target_of(Node* hit) {
  return nearest_above(hit, [](const Node& node) { return node.is_interactive(); });
}

Node* scroll_of(Node* hit, Axis axis) {
  return nearest_above(hit, [&](const Node& node) {
    return node.scrolls() && node.scrolling.limit > 0 && node.box.axis == axis;
  });
}

NodeKey key_of(const Node* node) { return node != nullptr ? node->key : 0; }

// How much a scroll's offset grows when its content moves by `delta`.
double offset_for(const Node& scroll, Vec2 delta) {
  if (scroll.box.axis == Axis::y) return -delta.y;
  return scroll.mirrored ? delta.x : -delta.x;
}

bool is_on_control(Node& node, Vec2 point) {
  const Rect control = halves(node).control;
  return node.text.empty() || (node.mirrored ? point.x <= control.right() : point.x >= control.x);
}

double value_at(Node& slider, Vec2 point) {
  const Rect travel = slider_travel(slider);
  const double share = travel.w > 0 ? std::clamp((point.x - travel.x) / travel.w, 0.0, 1.0) : 0;
  const SliderRange& range = slider.range;
  return range.low + (range.high - range.low) * (slider.mirrored ? 1 - share : share);
}

std::size_t offset_at(Node& field, Vec2 point) {
  // While it is being edited or composed in, what it shows is not the editor's text.
  if (field.text.string() != field.editor.text()) return field.editor.caret();
  return field.text.offset_at(point.x - field_origin(field));
}

}  // namespace

Node* Pointers::solid_at(Vec2 point) const {
  return pages_.usable_at(point, [](const Node& node) { return node.is_solid(); });
}

bool Pointers::mouse_is_over_ui() const { return mouse_is_known_ && solid_at(mouse_) != nullptr; }

Pointers::Press* Pointers::find(int id) {
  const auto found = std::find_if(presses_.begin(), presses_.end(),
                                  [&](const Press& press) { return press.id == id; });
  return found != presses_.end() ? &*found : nullptr;
}

bool Pointers::take(const InputEvent& event, bool shift_is_down) {
  using Event = InputEvent::Kind;
  const Vec2 at = screen_.to_ui({event.x, event.y});
  switch (event.kind) {
    case Event::mouse_move:
      mouse_ = at;
      mouse_is_known_ = is_hovering_ = true;
      if (Press* press = find(mouse_id)) move(*press, at);
      return false;
    case Event::mouse_down:
      if (event.mouse_button != MouseButton::left) return solid_at(mouse_) != nullptr;
      is_hovering_ = mouse_is_known_;
      return begin(mouse_id, mouse_, shift_is_down);
    case Event::mouse_up:
      if (event.mouse_button == MouseButton::left) end(mouse_id);
      return false;
    case Event::mouse_wheel: return wheel(event.y);
    case Event::touch_down:
      is_hovering_ = false;
      used_touch_ = true;
      return begin(event.touch, at, false);
    case Event::touch_move:
      if (Press* press = find(event.touch)) move(*press, at);
      return false;
    case Event::touch_up: end(event.touch); return false;
    case Event::focus_lost:
      presses_.clear();
      is_hovering_ = false;
      interaction_.drop(nullptr);
      return false;
    default: return false;
  }
}

bool Pointers::begin(int id, Vec2 at, bool shift_is_down) {
  if (find(id) != nullptr) return true;
  if (!interaction_.feedback.carried_by) interaction_.drop(nullptr);
  Node* hit = solid_at(at);
  Node* target = target_of(hit);
  if (target != nullptr && target->disabled) target = nullptr;
  if (const Node* focus = pages_.focused()) {
    if (hit == nullptr || (target == nullptr && focus->kind == Kind::field)) pages_.blur();
  }
  if (hit == nullptr) return false;

  Press press{.id = id, .hit = hit->key, .target = key_of(target)};
  press.start = press.at = press.at_last_step = at;
  press.source =
      key_of(nearest_above(hit, [](const Node& node) { return node.drag && !node.disabled; }));
  for (Node* node = hit; node != nullptr; node = node->parent) {
    if (!node->scrolls()) continue;
    // A finger that stops a fling presses nothing.
    if (std::abs(std::exchange(node->scrolling.velocity, 0)) > node->style->lines(6))
      press.target = 0;
    if (id != mouse_id || !scroll_bar(*node).contains(at)) continue;
    const Rect thumb = scroll_thumb(*node);
    press.mode = Press::Mode::thumb;
    press.scroll = node->key;
    press.start_offset = node->scrolling.shown_offset;
    if (!thumb.contains(at)) press.start = thumb.center();
  }
  if (id == mouse_id && target != nullptr && press.mode == Press::Mode::click) {
    begin_mouse(press, *target, shift_is_down);
  }
  follow(presses_.emplace_back(press));
  return true;
}

// A mouse acts at once. A finger waits, because it may be about to scroll.
void Pointers::begin_mouse(Press& press, Node& target, bool shift_is_down) {
  interaction_.focus(target);
  const bool is_double = std::exchange(seconds_since_click_, 0) < double_click_seconds &&
                         press.at.distance_to(last_click_) < slop(target);
  last_click_ = press.at;
  if (target.kind == Kind::slider && is_on_control(target, press.at)) {
    press.mode = Press::Mode::slide;
  } else if (target.kind == Kind::field && is_double) {
    target.editor.select_word_at(offset_at(target, press.at));
    press.mode = Press::Mode::spent;
  } else if (target.kind == Kind::field) {
    target.editor.move_to(offset_at(target, press.at), shift_is_down);
    press.mode = Press::Mode::select_text;
  }
}

void Pointers::move(Press& press, Vec2 to) {
  press.at = to;
  if (press.mode == Press::Mode::click) choose_mode(press);
  follow(press);
}

void Pointers::choose_mode(Press& press) {
  Node* hit = pages_.usable(press.hit);
  const Vec2 moved = press.at - press.start;
  if (hit == nullptr || moved.length() < slop(*hit)) return;
  const Axis axis = std::abs(moved.x) > std::abs(moved.y) ? Axis::x : Axis::y;
  Node* target = pages_.usable(press.target);
  Node* source = pages_.usable(press.source);
  Node* scroll = press.id != mouse_id ? scroll_of(hit, axis) : nullptr;
  const Kind kind = target != nullptr && axis == Axis::x ? target->kind : Kind::root;

  if (kind == Kind::slider) {
    if (!is_on_control(*target, press.at) && !is_on_control(*target, press.start)) return;
    interaction_.focus(*target);
    press.mode = Press::Mode::slide;
  } else if (kind == Kind::field) {
    interaction_.focus(*target);
    target->editor.move_to(offset_at(*target, press.start), false);
    press.mode = Press::Mode::select_text;
  } else if (source != nullptr && interaction_.feedback.carried == 0 &&
             (scroll == nullptr || press.seconds >= long_press_seconds)) {
    interaction_.focus(*source);
    interaction_.pick_up(*source);
    press.mode = Press::Mode::drag;
  } else if (scroll != nullptr) {
    press.mode = Press::Mode::scroll;
    press.scroll = scroll->key;
    press.start_offset = scroll->scrolling.offset;
  }
}

void Pointers::follow(const Press& press) {
  Node* target = pages_.usable(press.target);
  if (target != nullptr && target->disabled) target = nullptr;
  Node* scroll = pages_.usable(press.scroll);
  const Vec2 moved = press.at - press.start;
  const auto scroll_to = [&](double distance) {
    scroll_by(*scroll, press.start_offset + distance - scroll->scrolling.offset);
  };
  if (press.mode == Press::Mode::slide && target != nullptr) {
    interaction_.slide(*target, value_at(*target, press.at));
  } else if (press.mode == Press::Mode::select_text && target != nullptr) {
    target->editor.move_to(offset_at(*target, press.at), true);
  } else if (press.mode == Press::Mode::scroll && scroll != nullptr) {
    scroll_to(offset_for(*scroll, moved));
  } else if (press.mode == Press::Mode::thumb && scroll != nullptr) {
    const double room = along(scroll->rect.size() - scroll_thumb(*scroll).size(), scroll->box.axis);
    if (room > 0) scroll_to(-offset_for(*scroll, moved) * scroll->scrolling.limit / room);
  } else if (press.mode == Press::Mode::drag) {
    interaction_.feedback.carried_by = moved;
    interaction_.feedback.drop_target = key_of(interaction_.drop_target_at(solid_at(press.at)));
  }
}

void Pointers::end(int id) {
  const Press* found = find(id);
  if (found == nullptr) return;
  const Press press = *found;
  std::erase_if(presses_, [&](const Press& other) { return other.id == id; });
  Node* hit = solid_at(press.at);
  Node* target = target_of(hit);
  if (press.mode == Press::Mode::drag) {
    interaction_.drop(interaction_.drop_target_at(hit));
  } else if (press.mode == Press::Mode::scroll) {
    Node* scroll = pages_.usable(press.scroll);
    if (scroll != nullptr) scroll->scrolling.velocity = offset_for(*scroll, press.velocity);
  } else if (press.mode == Press::Mode::click && target != nullptr && target->key == press.target &&
             !target->disabled) {
    click(press, *target);
  }
}

void Pointers::click(const Press& press, Node& target) {
  interaction_.focus(target);
  if (target.kind == Kind::slider && is_on_control(target, press.at)) {
    return interaction_.slide(target, value_at(target, press.at));
  }
  if (target.kind == Kind::field) return target.editor.move_to(offset_at(target, press.at), false);
  if (target.kind == Kind::select) {
    const Rect control = halves(target).control;
    const double reach = std::min(1.5 * arrow_width(*target.style), control.w / 3);
    if (stretch_of(control, 0, reach, target.mirrored).contains(press.at)) {
      return interaction_.step(target, false);
    }
  }
  interaction_.press(target);
}

bool Pointers::wheel(double turns) {
  Node* hit = solid_at(mouse_);
  for (Node* node = hit; node != nullptr; node = node->parent) {
    if (!node->scrolls()) continue;
    node->scrolling.velocity = 0;
    if (scroll_by(*node, -turns * node->style->lines(3))) break;
  }
  return hit != nullptr;
}

Node* Pointers::tooltip_node() const {
  const bool is_held = presses_.size() == 1 && presses_.front().id != mouse_id &&
                       presses_.front().mode == Press::Mode::click;
  if (!is_held && (!is_hovering_ || !presses_.empty())) return nullptr;
  Node* hit = pages_.usable_at(is_held ? presses_.front().at : mouse_, [](const Node& node) {
    return node.is_solid() || !node.tooltip.empty();
  });
  return nearest_above(hit, [](const Node& node) { return !node.tooltip.empty(); });
}

void Pointers::step_press(Press& press, double seconds) {
  press.seconds += seconds;
  if (seconds > 0) {
    press.velocity = press.velocity.lerp((press.at - press.at_last_step) / seconds, 0.5);
    press.at_last_step = press.at;
  }
  Node* hit = solid_at(press.at);
  const bool is_on_target =
      press.mode == Press::Mode::click && key_of(target_of(hit)) == press.target;
  if (is_on_target || press.mode == Press::Mode::slide) {
    interaction_.feedback.held_by_pointers.push_back(press.target);
  } else if (press.mode == Press::Mode::thumb) {
    interaction_.feedback.held_by_pointers.push_back(press.scroll);
  } else if (press.mode == Press::Mode::select_text) {
    interaction_.feedback.held_by_pointers.push_back(press.target);
    follow(press);
  }
  if (press.mode != Press::Mode::drag) return;

  // What is dragged to the edge of a scroll moves it on.
  for (const Axis axis : {Axis::x, Axis::y}) {
    Node* scroll = scroll_of(hit, axis);
    if (scroll == nullptr) continue;
    const Rect calm = inset(scroll->rect, *scroll->style->size);
    const Vec2 beyond{press.at.x - std::clamp(press.at.x, calm.x, calm.right()),
                      press.at.y - std::clamp(press.at.y, calm.y, calm.bottom())};
    scroll_by(*scroll, -offset_for(*scroll, beyond) * 20 * seconds);
  }
  follow(press);
}

void Pointers::step_flings(double seconds) {
  pages_.each([&](Page& page) {
    for (Node* node : page.shown) {
      double& velocity = node->scrolling.velocity;
      if (velocity == 0 || seconds == 0) continue;
      const bool goes_on = page.runs() && std::abs(velocity) > *node->style->size &&
                           scroll_by(*node, velocity * seconds);
      velocity = goes_on ? velocity / (1 + fling_decay * seconds) : 0;
    }
  });
}

void Pointers::step(double seconds, Vec2 mouse) {
  // A new size of the screen moves the mouse on it, with no event.
  if (is_hovering_) mouse_ = screen_.to_ui(mouse);
  seconds_since_click_ += seconds;
  Feedback& feedback = interaction_.feedback;
  if (feedback.carried != 0 && pages_.usable(feedback.carried) == nullptr) {
    interaction_.drop(nullptr);
  }
  feedback.held_by_pointers.clear();
  for (Press& press : presses_) {
    if (press.mode == Press::Mode::drag && feedback.carried == 0) press.mode = Press::Mode::spent;
    step_press(press, seconds);
  }
  step_flings(seconds);
  const bool hovers = is_hovering_ && feedback.carried == 0;
  feedback.hovered = hovers ? key_of(target_of(solid_at(mouse_))) : 0;
}

}  // namespace gmr::ui
