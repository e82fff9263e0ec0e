#pragma once

#include "core/lifetime/running_things.hpp"
#include "ruby/call.hpp"

// A running thing's class is bound as Class<T, Running>, which gives it `persist`.

namespace gmr::bindings {

// Starts a thing in the current scene, owned by the `self` of the game's code that is running.
void start_running(ruby::Vm& vm, Running& thing);

// Calls one of a thing's blocks, so that what the block starts belongs to the thing's scene.
template <class... Arguments>
void run_callback(ruby::Vm& vm, const Running& thing, const ScriptValue& block,
                  const Arguments&... arguments) {
  const RunningThings::Enter enter(vm.service<RunningThings>(), thing.scope());
  ruby::invoke(vm, block, arguments...);
}

}  // namespace gmr::bindings
