#include "base/clock.hpp"
#include "base/phases.hpp"
#include "modules/input/bind/input.hpp"
#include "modules/input/desktop.hpp"
#include "modules/input/device_watch.hpp"
#include "modules/input/input_takers.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/values.hpp"

namespace gmr::ruby {

template <>
struct Names<Device> {
  static constexpr std::string_view what = "device";
  static constexpr std::array<Name<Device>, 4> list{{{"keyboard", Device::keyboard},
                                                     {"mouse", Device::mouse},
                                                     {"gamepad", Device::gamepad},
                                                     {"touch", Device::touch}}};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

Control control_from(Vm& vm, mrb_value name) { return control_named(name_from(vm.mrb(), name)); }
Symbol symbol_of(Vm& vm, const Control& control) { return {vm.symbol(name_of_control(control))}; }
Device device_of_name(Vm& vm, mrb_value name) { return device_of(control_from(vm, name)); }

std::string label_of_name(Vm& vm, Desktop& desktop, mrb_value name) {
  const Control control = control_from(vm, name);
  const Key* key = std::get_if<Key>(&control);
  return key != nullptr ? desktop.key_label(*key) : us_label_of(control);
}

std::vector<Symbol> action_names(ActionService& service) {
  std::vector<Symbol> names;
  for (const Actions::Name name : service.actions.names()) names.push_back({name});
  return names;
}

// Where the action is mapped: in a context, or globally for nil.
std::vector<std::optional<Symbol>> contexts_of(ActionService& service, Action action) {
  std::vector<std::optional<Symbol>> contexts;
  for (const Actions::Mapping& mapping : service.actions.mappings(action.name)) {
    contexts.push_back(mapping.context ? std::optional(Symbol{*mapping.context}) : std::nullopt);
  }
  return contexts;
}

Controls mapped(const ActionService& service, Symbol action, std::optional<Symbol> context) {
  if (!service.actions.knows(action.id)) return {};
  for (const Actions::Mapping& mapping : service.actions.mappings(action.id)) {
    if (mapping.context == (context ? std::optional(context->id) : std::nullopt))
      return mapping.controls;
  }
  return {};
}

std::vector<Symbol> controls_of(Vm& vm, ActionService& service, Symbol action,
                                std::optional<Symbol> context) {
  const Controls controls = mapped(service, action, context);
  std::vector<Symbol> names;
  for (const Key key : controls.keys) names.push_back(symbol_of(vm, key));
  for (const MouseButton button : controls.mouse_buttons) names.push_back(symbol_of(vm, button));
  for (const PadButton button : controls.pad_buttons) names.push_back(symbol_of(vm, button));
  return names;
}

// The action stays tied to the same player's pad.
void set_controls(ActionService& service, Symbol action, std::optional<Symbol> context,
                  const std::vector<std::string>& names) {
  Controls controls{.pad = mapped(service, action, context).pad};
  for (const std::string& name : names) {
    const Control control = control_named(name);
    if (const auto* key = std::get_if<Key>(&control)) controls.keys.push_back(*key);
    if (const auto* button = std::get_if<MouseButton>(&control))
      controls.mouse_buttons.push_back(*button);
    if (const auto* button = std::get_if<PadButton>(&control))
      controls.pad_buttons.push_back(*button);
  }
  if (context) service.defined_contexts.insert(context->id);
  service.actions.map(action.id, context ? std::optional(context->id) : std::nullopt,
                      std::move(controls));
}

void drive(ActionService& service, Action action, double strength) {
  service.actions.drive(action.name, strength);
}

template <class... Arguments>
bool ask(Vm& vm, std::string_view method, const Arguments&... arguments) {
  const Arena arena(vm.mrb());
  return mrb_test(call(vm, vm.module("Input"), method, arguments...));
}

bool capture_takes(Vm& vm, DeviceWatch& devices) {
  if (devices.hides()) return true;
  const std::optional<Control> pressed = devices.pressed();
  if (!pressed || !ask(vm, "__offer_to_capture", symbol_of(vm, *pressed))) return false;
  devices.hide_press();
  return true;
}

bool touch_controls_take(Vm& vm, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  const Vec2 at = vm.service<Screen>().to_ui({event.x, event.y});
  switch (event.kind) {
    case Kind::touch_down: return ask(vm, "__touch_down", event.touch, at);
    case Kind::touch_move: return ask(vm, "__touch_move", event.touch, at);
    case Kind::touch_up: return ask(vm, "__touch_up", event.touch);
    case Kind::focus_lost: ask(vm, "__lift_fingers"); return false;
    default: return false;
  }
}

}  // namespace

void bind_player_controls(Vm& vm) {
  Module(vm, "Input")
      .function<&DeviceWatch::last_device>("last_device")
      .function<&DeviceWatch::last_pressed_at_desk>("__last_pressed_at_desk")
      .function<&device_of_name>("__device_of")
      .function<&label_of_name>("__label_of")
      .function<&action_names>("__actions")
      .function<&contexts_of>("__contexts_of")
      .function<&controls_of>("__controls_of")
      .function<&set_controls>("__set_controls")
      .function<&drive>("__drive");

  auto& devices = vm.service<DeviceWatch>();
  auto& takers = vm.service<InputTakers>();
  takers.add(InputTakers::Turn::device_watch, [&devices](const InputEvent& event) {
    devices.see(event);
    return false;
  });
  takers.add(InputTakers::Turn::capture,
             [&vm, &devices](const InputEvent& /*event*/) { return capture_takes(vm, devices); });
  takers.add(InputTakers::Turn::touch_controls,
             [&vm](const InputEvent& event) { return touch_controls_take(vm, event); });

  auto& phases = vm.service<Phases>();
  phases.join("player controls", [&vm](double /*dt*/) {
    Actions& actions = vm.service<ActionService>().actions;
    actions.begin_frame();
    ask(vm, "__drive_actions");
    actions.count_repeats(vm.service<Clock>().real_delta());
    ask(vm, "__answer_capture");
  });
  phases.join("touch controls", [&vm](double /*dt*/) { ask(vm, "__draw_touch_controls"); });
}

}  // namespace gmr::bindings
