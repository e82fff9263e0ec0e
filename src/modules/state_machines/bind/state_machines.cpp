#include "base/phases.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/subsystem.hpp"

namespace gmr::bindings {

// State machines are written in Ruby. This gives them their two turns around the input callbacks.
std::unique_ptr<Subsystem> bind_state_machines(ruby::Vm& vm) {
  const auto join = [&vm](std::string_view phase, std::string_view method) {
    vm.service<Phases>().join(
        phase, [&vm, method](double /*dt*/) { ruby::call(vm, vm.module("StateMachine"), method); });
  };
  join("before input", "__before_input");
  join("after input", "__dispatch_input");
  ruby::Module(vm, "Internal").function<&ruby::call_block_on>("run_on");
  return nullptr;
}

}  // namespace gmr::bindings
