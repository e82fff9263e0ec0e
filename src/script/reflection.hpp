#pragma once

#include <string>

#include "script/vm.hpp"

namespace gmr::ruby {

// The function behind a method, or null unless the method is written in C++.
mrb_func_t native_method(mrb_state* mrb, RClass* type, mrb_sym name);

// The class of a value, which may be its singleton class.
RClass* class_of(mrb_state* mrb, mrb_value value);

// The script that called the running native method.
std::string calling_file(mrb_state* mrb);

// `def update` at the top level makes a method of every object. This moves the game's hooks to the
// main object, so that `nil.draw` is an error and not the game's whole drawing.
void claim_hooks(Vm& vm);

}  // namespace gmr::ruby
