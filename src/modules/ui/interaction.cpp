#include "modules/ui/interaction.hpp"

#include <algorithm>
#include <utility>

namespace gmr::ui {

void Interaction::call(Node& node, const ScriptValue& block, decltype(Call::argument) argument) {
  if (block) calls.push_back({&node.page, block, std::move(argument)});
}

void Interaction::play(Managed* sound) {
  if (sound != nullptr && std::find(sounds.begin(), sounds.end(), sound) == sounds.end()) {
    sounds.emplace_back(sound);
  }
}

void Interaction::focus(Node& node) {
  if (!node.focusable) return;
  if (pages_.focused() != &node) play(node.style->focus_sound);
  pages_.set_focus(node);
  feedback.seconds_since_edit = 0;
}

bool Interaction::press(Node& node) {
  switch (node.kind) {
    case Kind::button:
    case Kind::binding:
      if (!node.block && !node.on_click && node.drag) return false;
      call(node, node.block);
      break;
    case Kind::toggle:
      node.value = 1 - node.value;
      call(node, node.block, node.value != 0);
      break;
    case Kind::select: step(node, true); break;
    default:
      if (!node.on_click) return false;
  }
  call(node, node.on_click);
  if (node.kind != Kind::select) play(node.style->press_sound);
  return true;
}

bool Interaction::cancel() {
  const auto answers = [](const Node& node) { return node.on_cancel && !node.disabled; };
  Node* node = pages_.focused();
  while (node != nullptr && !answers(*node)) node = node->parent;
  if (node == nullptr) node = pages_.topmost(answers);
  if (node == nullptr) return false;
  call(*node, node->on_cancel);
  play(node->style->press_sound);
  return true;
}

void Interaction::step(Node& node, bool upwards) {
  if (node.kind == Kind::slider) {
    constexpr double steps_without_one = 20;
    const SliderRange& range = node.range;
    const double size = range.step > 0 ? range.step : (range.high - range.low) / steps_without_one;
    if (size <= 0) return;
    // A value that is between two steps goes to the nearer one in that direction.
    const double place = (node.value - range.low) / size;
    const double next = upwards ? std::floor(place + 1e-6) + 1 : std::ceil(place - 1e-6) - 1;
    return slide(node,
                 range.step > 0 ? range.low + next * size : node.value + (upwards ? size : -size));
  }
  const std::int64_t count = node.choice_count;
  if (count == 0) return;
  const auto now = static_cast<std::int64_t>(node.value);
  const std::int64_t index = upwards ? (now + 1) % count : (now > 0 ? now : count) - 1;
  if (index == now) return;
  node.value = static_cast<double>(index);
  call(node, node.block, Choice{node.choices, index});
  play(node.style->change_sound);
}

void Interaction::slide(Node& slider, double value) {
  value = slider.range.snap(value);
  if (std::exchange(slider.value, value) == value) return;
  if (slider.range.is_integer) {
    call(slider, slider.block, static_cast<std::int64_t>(value));
  } else {
    call(slider, slider.block, value);
  }
  play(slider.style->change_sound);
}

void Interaction::edited(Node& field) { call(field, field.block, field.editor.text()); }

void Interaction::submit(Node& field) {
  if (!field.on_submit) return;
  call(field, field.on_submit, field.editor.text());
  play(field.style->press_sound);
}

void Interaction::pick_up(Node& node) {
  node.page.carried = node.drag;
  feedback.carried = node.key;
  feedback.carried_by.reset();
  play(node.style->press_sound);
}

Node* Interaction::drop_target_at(Node* node) const {
  while (node != nullptr && node->key != feedback.carried && !node->on_drop) node = node->parent;
  return node != nullptr && node->key != feedback.carried && !node->disabled ? node : nullptr;
}

void Interaction::drop(Node* target) {
  const Node* source = pages_.usable(feedback.carried);
  if (source != nullptr && source->page.carried && target != nullptr) {
    call(*target, target->on_drop, source->page.carried);
    play(target->style->press_sound);
  }
  feedback.carried = feedback.drop_target = 0;
  feedback.carried_by.reset();
}

void Interaction::trace(Tracer& tracer) const {
  for (const Call& due : calls) {
    tracer.mark(due.page);
    tracer.mark(due.block);
    if (const auto* payload = std::get_if<ScriptValue>(&due.argument)) tracer.mark(*payload);
    if (const auto* choice = std::get_if<Choice>(&due.argument)) tracer.mark(choice->among);
  }
  for (const auto& sound : sounds) tracer.mark(sound);
}

}  // namespace gmr::ui
