#include "modules/input/bind/input.hpp"

#include "modules/input/bind/controls.hpp"
#include "modules/input/device_watch.hpp"
#include "script/call.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

class InputSubsystem final : public Subsystem {
 public:
  explicit InputSubsystem(Vm& vm)
      : service_{Actions(vm.service<InputState>()),
                 RunningList<InputCallback>(vm.service<RunningThings>())} {
    vm.provide(key_symbols_);
    vm.provide(service_);
    vm.provide(devices_);
    bind_raw_input(vm);
    bind_actions(vm);
    bind_input_contexts(vm);
    bind_player_controls(vm);
    vm.service<Phases>().join("input callbacks",
                              [this, &vm](double /*dt*/) { run_input_callbacks(vm, service_); });
  }

 private:
  KeySymbols key_symbols_;
  ActionService service_;
  DeviceWatch devices_;
};

}  // namespace

std::vector<std::string> spell(Vm& vm, std::span<const Actions::Name> names) {
  std::vector<std::string> words;
  for (const Actions::Name name : names) {
    words.emplace_back(name_from(vm.mrb(), mrb_symbol_value(name)));
  }
  return words;
}

std::unique_ptr<Subsystem> bind_input(Vm& vm) { return std::make_unique<InputSubsystem>(vm); }

}  // namespace gmr::bindings

gmr::bindings::Action gmr::ruby::Convert<gmr::bindings::Action>::from(mrb_state* mrb,
                                                                      mrb_value value) {
  Vm& vm = Vm::of(mrb);
  const Actions& actions = vm.service<bindings::ActionService>().actions;
  const Symbol name = from_ruby<Symbol>(mrb, value);
  if (actions.knows(name.id)) return {name.id};

  const std::vector<std::string> known = bindings::spell(vm, actions.names());
  const std::string_view given = name_from(mrb, value);
  if (known.empty()) {
    fail(Fault::argument, "unknown action :", given, "; map it first, with Input.map or `input`");
  }
  fail_unknown("action", given, std::vector<std::string_view>(known.begin(), known.end()));
}
