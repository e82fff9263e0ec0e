#include "modules/input/bind/controls.hpp"
#include "modules/input/bind/input.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/callback.hpp"
#include "script/values.hpp"

namespace gmr::bindings {
namespace {

struct MapOptions {
  std::optional<mrb_value> mouse;
  std::optional<mrb_value> gamepad;
  std::optional<PadNumber> pad;
  std::optional<ruby::Symbol> context;
};

struct OnOptions {
  Trigger when = Trigger::pressed;
};

}  // namespace
}  // namespace gmr::bindings

namespace gmr::ruby {

using bindings::MapOptions;
using bindings::OnOptions;
using bindings::Trigger;

template <>
struct Names<Trigger> {
  static constexpr std::string_view what = "trigger";
  static constexpr std::array<Name<Trigger>, 3> list{
      {{"pressed", Trigger::pressed}, {"released", Trigger::released}, {"held", Trigger::held}}};
};

template <>
struct Keywords<MapOptions> {
  static constexpr std::array list{
      keyword<&MapOptions::mouse>("mouse"), keyword<&MapOptions::gamepad>("gamepad"),
      keyword<&MapOptions::pad>("pad"), keyword<&MapOptions::context>("context")};
};

template <>
struct Keywords<OnOptions> {
  static constexpr std::array list{keyword<&OnOptions::when>("when")};
};

}  // namespace gmr::ruby

namespace gmr::bindings {
namespace {

using namespace ruby;

template <class Control>
void collect(Vm& vm, std::optional<mrb_value> given, std::vector<Control>& controls) {
  if (!given || mrb_nil_p(*given)) return;
  each_control<Control>(vm.mrb(), *given, [&](Control control) { controls.push_back(control); });
}

void map(Vm& vm, ActionService& service, std::optional<Symbol> action, Rest keys,
         const MapOptions& options, std::optional<Block> block) {
  if (!action) {
    const bool has_more =
        !keys.empty() || options.mouse || options.gamepad || options.pad || options.context;
    if (!block || has_more) {
      fail(Fault::argument,
           "give an action's name first, or only a block: { |i| i.action :jump, key: :space }");
    }
    call(vm, vm.module("Internal"), "map_actions", block->value);
    return;
  }
  Controls controls{.pad = number_of(options.pad)};
  for (const mrb_value key : keys) collect(vm, key, controls.keys);
  collect(vm, options.mouse, controls.mouse_buttons);
  collect(vm, options.gamepad, controls.pad_buttons);
  std::optional<Actions::Name> context;
  if (options.context) context = *service.defined_contexts.insert(options.context->id).first;
  service.actions.map(action->id, context, std::move(controls));
}

void unmap(ActionService& service, Action action) { service.actions.unmap(action.name); }
void clear_mappings(ActionService& service) { service.actions.unmap_all(); }
void check_action(Action /*known*/) {}

template <bool Button::*Flag>
bool action_is(ActionService& service, Action action) {
  return service.actions.state(action.name).*Flag;
}

bool triggered(ActionService& service, Action action, Trigger trigger) {
  const Button state = service.actions.state(action.name);
  switch (trigger) {
    case Trigger::pressed: return state.pressed;
    case Trigger::released: return state.released;
    case Trigger::held: break;
  }
  return state.down;
}

bool repeated(ActionService& service, Action action) {
  return service.actions.repeated(action.name);
}

double axis(ActionService& service, Action negative, Action positive) {
  return service.actions.strength(positive.name) - service.actions.strength(negative.name);
}

Vec2 direction(ActionService& service, Action left, Action right, Action up, Action down) {
  const Vec2 sum{axis(service, left, right), axis(service, up, down)};
  return sum.length_squared() > 1 ? sum.normalized() : sum;
}

InputCallback& on(Vm& vm, ActionService& service, Action action, const OnOptions& options,
                  Block block) {
  auto& callback = vm.make<InputCallback>(service.callback_index, ++service.callbacks_made,
                                          Symbol{action.name}, options.when, block.value);
  start_running(vm, callback);
  service.callbacks.add(callback);
  return callback;
}

void off_callback(InputCallback& callback) { callback.end(); }

void off_by_name(Vm& vm, ActionService& service, mrb_value given) {
  if (mrb_integer_p(given)) {
    const auto found = service.callback_index.find(mrb_integer(given));
    if (found != service.callback_index.end() && !found->second->doomed()) found->second->end();
    return;
  }
  if (!mrb_symbol_p(given) && !mrb_string_p(given)) {
    fail_type(vm.mrb(), given, "an action, or an id from Input.on");
  }
  const Action action = from_ruby<Action>(vm.mrb(), given);
  service.callbacks.each([&](InputCallback& callback) {
    if (callback.action.id == action.name) callback.end();
  });
}

}  // namespace

// Which callbacks are due is decided before any runs, so that the press that closes a scene does
// not also reach the scene that it uncovers.
void run_input_callbacks(Vm& vm, ActionService& service) {
  const auto wanted = [&](const InputCallback& callback) {
    return callback.runs() && triggered(service, {callback.action.id}, callback.trigger);
  };
  service.callbacks.each([&](InputCallback& callback) { callback.due = wanted(callback); });
  service.callbacks.each([&](InputCallback& callback) {
    if (!callback.due || !wanted(callback)) return;
    // What it starts is the player's doing, which a reload leaves alone, so it is not entered as a
    // cause.
    const RunningThings::Enter enter(vm.service<RunningThings>(), callback.scope());
    const Arena arena(vm.mrb());
    call_block(vm, callback.block);
  });
}

void bind_actions(Vm& vm) {
  Module(vm, "Input")
      .function<&map>("map")
      .function<&unmap>("unmap")
      .function<&clear_mappings>("clear_mappings")
      .function<&action_is<&Button::down>>("action_down?")
      .function<&action_is<&Button::pressed>>("action_pressed?")
      .function<&action_is<&Button::released>>("action_released?")
      .function<&repeated>("action_repeated?")
      .function<&axis>("axis")
      .function<&direction>("vector")
      .function<&on>("on")
      .overload<InputCallback, &off_callback, &off_by_name>("off")
      .function<&triggered>("__triggered?")
      .function<&check_action>("__check_action");

  Class<InputCallback, Running>(vm, "Input::Callback")
      .method<&InputCallback::live>("active?")
      .method<&InputCallback::end>("cancel")
      .method<&InputCallback::number>("to_i")
      .method<&InputCallback::action>("__action")
      .method<&InputCallback::trigger>("__trigger");
}

}  // namespace gmr::bindings
