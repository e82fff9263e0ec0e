#pragma once

#include "script/convert.hpp"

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

// How many of `most` arguments a block has parameters for.
int arguments_taken(Vm& vm, const ScriptValue& block, int most);

// The one way to call a block. It is given only the arguments that it takes, so a lambda fits and
// the other values are never made. The result stays alive until the arena is next restored.
template <class... Arguments>
mrb_value call_block(Vm& vm, const ScriptValue& block, const Arguments&... arguments) {
  mrb_state* mrb = vm.mrb();
  const mrb_value proc = to_ruby(mrb, block);
  const int count = sizeof...(Arguments) > 0 ? arguments_taken(vm, block, sizeof...(Arguments)) : 0;
  [[maybe_unused]] int index = 0;
  const std::array<mrb_value, sizeof...(Arguments)> values{
      (index++ < count ? to_ruby(mrb, arguments) : mrb_nil_value())...};
  return mrb_yield_argv(mrb, proc, count, values.data());
}

// As instance_exec, but gives `self` no singleton class. With one each, a thousand enemies would
// share no entry of the method cache.
mrb_value call_block_on(Vm& vm, mrb_value self, std::optional<mrb_value> argument, Block block);

}  // namespace gmr::ruby
