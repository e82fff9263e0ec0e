#include "bindings/input/input.hpp"

#include <mruby/variable.h>

#include "bindings/input/controls.hpp"
#include "bindings/subsystem.hpp"
#include "ruby/call.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

class InputSubsystem final : public Subsystem {
 public:
  explicit InputSubsystem(Vm& vm)
      : vm_(vm),
        service_{Actions(vm.service<InputState>()),
                 RunningList<InputCallback>(vm.service<RunningThings>())},
        dispatch_input_{vm.symbol("__dispatch_input")} {
    vm.provide(key_symbols_);
    vm.provide(service_);
    bind_raw_input(vm);
    bind_actions(vm);
    bind_input_contexts(vm);
  }

  void step(Phase phase, double /*dt*/) override {
    if (phase != Phase::input_callbacks) return;
    const Arena arena(vm_.mrb());
    run_input_callbacks(vm_, service_);
    const mrb_value machines = engine_constant(vm_, Symbol{vm_.symbol("StateMachine")});
    if (mrb_respond_to(vm_.mrb(), machines, dispatch_input_.id)) {
      call(vm_, machines, dispatch_input_);
    }
  }

 private:
  Vm& vm_;
  KeySymbols key_symbols_;
  ActionService service_;
  Symbol dispatch_input_;
};

}  // namespace

std::vector<std::string> spell(Vm& vm, std::span<const Actions::Name> names) {
  std::vector<std::string> words;
  for (const Actions::Name name : names) {
    words.emplace_back(name_from(vm.mrb(), mrb_symbol_value(name)));
  }
  return words;
}

mrb_value engine_constant(Vm& vm, Symbol name) {
  const mrb_value root = mrb_obj_value(vm.module(""));
  if (!mrb_const_defined_at(vm.mrb(), root, name.id)) return mrb_nil_value();
  return mrb_const_get(vm.mrb(), root, name.id);
}

std::unique_ptr<Subsystem> bind_input(Vm& vm) { return std::make_unique<InputSubsystem>(vm); }

}  // namespace gmr::bindings
