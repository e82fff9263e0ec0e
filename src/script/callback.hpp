#pragma once

#include "lifetime/running_things.hpp"
#include "script/call.hpp"
#include "script/reflection.hpp"

// A running thing's class is bound as Class<T, Running>, which gives it `persist`.

namespace gmr::bindings {

// Starts a thing in the current scene, owned by the `self` of the game's code that is running.
inline void start_running(ruby::Vm& vm, Running& thing) {
  vm.service<RunningThings>().start(thing, ruby::from_ruby<ScriptValue>(vm.mrb(), vm.caller_self()),
                                    ruby::calling_method(vm.mrb()));
}

// Calls one of a thing's blocks and drops the result. What the block starts belongs to the thing's
// scene.
template <class... Arguments>
void run_callback(ruby::Vm& vm, const Running& thing, const ScriptValue& block,
                  const Arguments&... arguments) {
  const RunningThings::Enter enter(vm.service<RunningThings>(), thing);
  const ruby::Arena arena(vm.mrb());
  ruby::call_block(vm, block, arguments...);
}

}  // namespace gmr::bindings
