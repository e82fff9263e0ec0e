#include "devtools/monkey/targets.hpp"

#include <algorithm>

#include "devtools/monkey/writing.hpp"
#include "modules/input/bind/input.hpp"
#include "modules/input/script_line.hpp"
#include "modules/ui/interface.hpp"
#include "modules/ui/widget_parts.hpp"

namespace gmr::monkey {
namespace {

using Kind = InputEvent::Kind;

void each_widget(ruby::Vm& vm, FunctionRef<void(ui::Node&, const WidgetTarget&)> visit) {
  const Affine to_screen = Affine::scaling(Vec2{1, 1} * vm.service<Screen>().ui_scale());
  vm.service<ui::Interface>().pages.each([&](ui::Page& page) {
    if (!page.is_visible || !page.runs()) return;
    for (ui::Node* node : page.shown) {
      if (!(node->is_interactive() || node->on_drop) || node->disabled) continue;
      const Rect seen = node->visible_rect();
      if (seen.w <= 0) continue;
      visit(*node, {node->key, to_screen.bounds(seen), to_screen.point(ui::click_point(*node)),
                    node->drag || node->kind == ui::Kind::slider, node->kind > ui::Kind::toggle});
    }
  });
}

// What a test's `click` would find this widget by, or nothing.
std::string name_in_test(ruby::Vm& vm, ui::Node& node) {
  ui::Pages& pages = vm.service<ui::Interface>().pages;
  const mrb_value id = ruby::to_ruby(vm.mrb(), node.id);
  if (mrb_symbol_p(id) && pages.find({*node.id_hash}) == &node) {
    return ruby_symbol(ruby::name_from(vm.mrb(), id));
  }
  const std::string words = node.text.string();
  return pages.find({0, words}) == &node ? ruby_string(words) : "";
}

std::optional<Control> control_pressed(const Move& move) {
  for (const InputEvent& event : move.start) {
    if (event.kind == Kind::key_down) return event.key;
    if (event.kind == Kind::mouse_down) return event.mouse_button;
    if (event.kind == Kind::pad_down) return event.pad_button;
  }
  return std::nullopt;
}

}  // namespace

Control on_device(Control control) {
  const Key* key = std::get_if<Key>(&control);
  return key != nullptr ? parse_input_event(text("key_down ", name_of(*key))).key : control;
}

std::vector<ActionTarget> actions_that_answer(ruby::Vm& vm) {
  const Actions& actions = vm.service<bindings::ActionService>().actions;
  const std::vector<Actions::Name> ids = actions.names();
  const std::vector<std::string> names = bindings::spell(vm, ids);
  std::vector<ActionTarget> targets;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ActionTarget target{names[i]};
    const auto add = [&](const auto& controls) {
      target.controls.insert(target.controls.end(), controls.begin(), controls.end());
    };
    for (const Actions::Mapping& mapping : actions.mappings(ids[i])) {
      if (!actions.answers(mapping)) continue;
      add(mapping.controls.keys);
      add(mapping.controls.mouse_buttons);
      add(mapping.controls.pad_buttons);
      target.pad = mapping.controls.pad.value_or(target.pad);
    }
    if (!target.controls.empty()) targets.push_back(std::move(target));
  }
  // The order of Symbols depends on the engine's build.
  std::sort(targets.begin(), targets.end(),
            [](const ActionTarget& a, const ActionTarget& b) { return a.name < b.name; });
  return targets;
}

std::vector<WidgetTarget> usable_widgets(ruby::Vm& vm) {
  std::vector<WidgetTarget> targets;
  each_widget(vm,
              [&](ui::Node& /*node*/, const WidgetTarget& target) { targets.push_back(target); });
  return targets;
}

void describe(ruby::Vm& vm, Move& move) {
  move.actions.clear();
  move.widget.clear();
  move.plainer_click.reset();
  const std::optional<Control> control = control_pressed(move);
  if (!control) return;
  if (move.start.back().kind == Kind::mouse_up && control == Control(MouseButton::left)) {
    const Vec2 point{move.start[0].x, move.start[0].y};
    each_widget(vm, [&](ui::Node& node, const WidgetTarget& target) {
      if (!target.rect.contains(point)) return;
      const bool is_plain = target.click_point == point;
      move.widget = is_plain ? name_in_test(vm, node) : "";
      move.plainer_click = is_plain ? std::nullopt : std::optional(target.click_point);
    });
    if (!move.widget.empty()) return;
  }
  for (const ActionTarget& action : actions_that_answer(vm)) {
    const auto is_it = [&](Control each) { return on_device(each) == *control; };
    if (std::none_of(action.controls.begin(), action.controls.end(), is_it)) continue;
    move.actions += text(move.actions.empty() ? "" : ", ", action.name);
  }
}

}  // namespace gmr::monkey
