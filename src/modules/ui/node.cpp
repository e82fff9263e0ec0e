#include "modules/ui/node.hpp"

#include <algorithm>

namespace gmr::ui {

NodeKey mix(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t bits = (seed + 1) * 0x9E3779B97F4A7C15 + value;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  return bits ^ bits >> 32;
}

double SliderRange::snap(double value) const {
  if (value >= high) return high;
  if (step > 0) value = low + std::round((value - low) / step) * step;
  // Three steps of 0.1 are to make 0.3, and not the double next to it.
  constexpr double digits = 1e9;
  if (std::abs(value) < 1e6 && high - low > 1e-3) value = std::round(value * digits) / digits;
  return std::clamp(value, low, high) + 0.0;
}

double SliderRange::share_of(double value) const {
  return high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
}

bool Node::is_solid() const {
  return is_interactive() || on_drop || scrolls() || kind == Kind::panel || background() != nullptr;
}

bool Node::takes_focus() const {
  if (disabled || !focusable) return false;
  return is_interactive() || (!holds_focusable && (on_drop || scrolling.limit > 0));
}

const Fill* Node::background() const {
  return has_own_style && style->background ? &*style->background : nullptr;
}

bool Node::is_within(const Node& other) const {
  const Node* node = this;
  while (node != nullptr && node != &other) node = node->parent;
  return node != nullptr;
}

Node* Node::enclosing_scroll() const {
  Node* node = parent;
  while (node != nullptr && !node->scrolls()) node = node->parent;
  return node;
}

Rect Node::visible_rect(const Node* limit) const {
  Rect seen = rect;
  for (const Node* node = parent; node != nullptr && node != limit; node = node->parent) {
    if (node->scrolls()) seen = intersection(seen, node->rect);
  }
  return seen;
}

Node* Node::first_focusable() {
  if (takes_focus()) return this;
  for (Node* child : children) {
    if (Node* found = child->first_focusable()) return found;
  }
  return nullptr;
}

void Node::trace(Tracer& tracer) const {
  for (const ScriptValue* held :
       {&id, &block, &on_click, &on_cancel, &on_drop, &on_submit, &drag, &choices}) {
    if (held->identity != nullptr) tracer.mark(*held);
  }
  for (const Caption* caption : {&text, &detail, &tooltip}) caption->trace(tracer);
  tracer.mark(texture);
}

void Node::forget_script_values() {
  block = on_click = on_cancel = on_drop = on_submit = drag = choices = {};
  if (id.identity != nullptr) id = {};
}

}  // namespace gmr::ui
