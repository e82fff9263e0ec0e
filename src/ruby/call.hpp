#pragma once

#include "ruby/convert.hpp"

// Calls from C++ into Ruby. What Ruby raises passes through as a C++ exception, up to the nearest
// `rescue` or Vm::protect, so callers clean up with destructors and never catch everything.

namespace gmr::ruby {

// The result stays alive until the arena is next restored.
template <class Receiver, class... Arguments>
mrb_value call(Vm& vm, const Receiver& receiver, Symbol method, const Arguments&... arguments) {
  mrb_state* mrb = vm.mrb();
  const mrb_value self = to_ruby(mrb, receiver);
  const std::array<mrb_value, sizeof...(Arguments)> values{to_ruby(mrb, arguments)...};
  return mrb_funcall_argv(mrb, self, method.id, values.size(), values.data());
}

template <class Receiver, class... Arguments>
mrb_value call(Vm& vm, const Receiver& receiver, std::string_view method,
               const Arguments&... arguments) {
  return call(vm, receiver, Symbol{vm.symbol(method)}, arguments...);
}

// Calls a stored Block, and drops its result and all else that the call left in the arena.
template <class... Arguments>
void invoke(Vm& vm, const ScriptValue& block, const Arguments&... arguments) {
  mrb_state* mrb = vm.mrb();
  const Arena arena(mrb);
  const mrb_value proc = to_ruby(mrb, block);
  const std::array<mrb_value, sizeof...(Arguments)> values{to_ruby(mrb, arguments)...};
  mrb_yield_argv(mrb, proc, values.size(), values.data());
}

}  // namespace gmr::ruby
