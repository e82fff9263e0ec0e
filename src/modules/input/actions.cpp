#include "modules/input/actions.hpp"

#include <algorithm>

namespace gmr {
namespace {

constexpr double first_repeat_seconds = 0.4;
constexpr double repeat_seconds = 0.1;

Button keys_and_mouse(const InputState& input, const Controls& controls) {
  Button all;
  for (const Key key : controls.keys) all = all | input.key(key);
  for (const MouseButton button : controls.mouse_buttons) all = all | input.mouse_button(button);
  return all;
}

}  // namespace

void Actions::map(Name action, std::optional<Name> context, Controls controls) {
  std::vector<Mapping>& mappings = mappings_[action];
  std::erase_if(mappings, [&](const Mapping& mapping) { return mapping.context == context; });
  mappings.push_back({context, std::move(controls)});
  memories_.try_emplace(action);
}

void Actions::unmap(Name action) { mappings_[action].clear(); }

void Actions::unmap_all() {
  for (auto& [action, mappings] : mappings_) mappings.clear();
}

std::vector<Actions::Name> Actions::names() const {
  std::vector<Name> names;
  for (const auto& [action, mappings] : mappings_) names.push_back(action);
  return names;
}

bool Actions::answers(const Mapping& mapping) const {
  return mapping.context ? mapping.context == top() : !global_blocked();
}

Button Actions::state(Name action) const {
  Button all;
  for (const Mapping& mapping : mappings_.at(action)) {
    if (!answers(mapping)) continue;
    Button button = keys_and_mouse(input_, mapping.controls) | memories_.at(action).driven;
    for (const PadButton which : mapping.controls.pad_buttons) {
      button = button | input_.pad_button(which, mapping.controls.pad);
    }
    if ((mapping.context ? context_since_ : global_since_) == input_.frame()) {
      button = Button{.down = button.down};
    }
    all = all | button;
  }
  return all;
}

double Actions::strength(Name action) const {
  double strongest = 0;
  for (const Mapping& mapping : mappings_.at(action)) {
    if (!answers(mapping)) continue;
    if (keys_and_mouse(input_, mapping.controls).down) return 1;
    strongest = std::max(strongest, memories_.at(action).driven_strength);
    for (const PadButton which : mapping.controls.pad_buttons) {
      strongest = std::max(strongest, input_.pad_strength(which, mapping.controls.pad));
    }
  }
  return strongest;
}

void Actions::begin_frame() {
  for (auto& [action, memory] : memories_) memory.driven.begin_frame();
}

void Actions::drive(Name action, double strength) {
  Memory& memory = memories_.at(action);
  memory.driven_strength = strength;
  memory.driven.set(strength >= 0.5);
}

void Actions::count_repeats(double real_seconds) {
  constexpr double rounding = 1e-9;
  for (auto& [action, memory] : memories_) {
    const Button button = state(action);
    const bool waits = button.down && !button.pressed;
    memory.until_repeat = waits ? memory.until_repeat - real_seconds : first_repeat_seconds;
    memory.repeated = memory.until_repeat < rounding;
    if (memory.repeated) memory.until_repeat = std::max(0.0, memory.until_repeat + repeat_seconds);
  }
}

void Actions::leave_top() {
  context_since_ = input_.frame();
  if (global_blocked()) global_since_ = input_.frame();
}

void Actions::push(Context context) {
  leave_top();
  stack_.push_back(context);
}

void Actions::pop() {
  const Context* entry = top_entry();
  if (entry == nullptr) return;
  leave_top();
  stack_.erase(stack_.begin() + (entry - stack_.data()));
}

void Actions::replace_all(std::optional<Context> context) {
  // A game may set its context in every frame, and must still see presses.
  if (context && top() == context->name) {
    if (global_blocked()) global_since_ = input_.frame();
  } else {
    leave_top();
  }
  stack_.clear();
  if (context) stack_.push_back(*context);
}

void Actions::set_scene_context(const void* scene, std::optional<Name> name, bool runs) {
  const auto entry = std::find_if(stack_.begin(), stack_.end(),
                                  [&](const Context& context) { return context.scene == scene; });
  if (entry == stack_.end()) {
    if (name && runs) push({.name = *name, .scene = scene});
    return;
  }
  const bool buried = top_entry() != nullptr && top_entry() > &*entry;
  if (!buried) leave_top();
  if (name && (runs || buried)) {
    entry->name = *name;
    entry->resting = !runs;
  } else {
    stack_.erase(entry);
  }
}

const Actions::Context* Actions::top_entry() const {
  const auto entry = std::find_if(stack_.rbegin(), stack_.rend(),
                                  [](const Context& context) { return !context.resting; });
  return entry != stack_.rend() ? &*entry : nullptr;
}

std::optional<Actions::Name> Actions::top() const {
  const Context* entry = top_entry();
  return entry != nullptr ? std::optional(entry->name) : std::nullopt;
}

bool Actions::on_stack(Name name) const {
  return std::any_of(stack_.begin(), stack_.end(), [&](const Context& context) {
    return context.name == name && !context.resting;
  });
}

}  // namespace gmr
