#include "bindings/input/input.hpp"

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
                 RunningList<InputCallback>(vm.service<RunningThings>())} {
    vm.provide(key_symbols_);
    vm.provide(service_);
    bind_raw_input(vm);
    bind_actions(vm);
    bind_input_contexts(vm);
  }

  void step(Phase phase, double /*dt*/) override {
    if (phase != Phase::input_callbacks) return;
    const Arena arena(vm_.mrb());
    RClass* machines = vm_.module("StateMachine");
    call(vm_, machines, "__before_input");
    run_input_callbacks(vm_, service_);
    call(vm_, machines, "__dispatch_input");
  }

 private:
  Vm& vm_;
  KeySymbols key_symbols_;
  ActionService service_;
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
