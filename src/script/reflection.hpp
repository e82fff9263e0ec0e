#pragma once

#include <string>

#include "base/function_ref.hpp"
#include "script/vm.hpp"

namespace gmr::ruby {

// The function behind a method, or null unless the method is written in C++.
mrb_func_t native_method(mrb_state* mrb, RClass* type, mrb_sym name);

// The class of a value, which may be its singleton class.
RClass* class_of(mrb_state* mrb, mrb_value value);

// The script that called the running native method.
std::string calling_file(mrb_state* mrb);

// The method of the game that is running, or 0 at the top level.
mrb_sym calling_method(mrb_state* mrb);

// A line of the game. With no file, the game's code was not running.
struct SourceLine {
  mrb_sym file = 0;
  int line = 0;
};
SourceLine calling_line(mrb_state* mrb);

// Runs `body` on behalf of a line that ran earlier, and puts that line in the backtrace of its
// error.
void run_on_behalf_of(Vm& vm, SourceLine origin, FunctionRef<void()> body);

// `def update` at the top level makes a method of every object. This moves the game's hooks to the
// main object, so that `nil.draw` is an error and not the game's whole drawing.
void claim_hooks(Vm& vm);

}  // namespace gmr::ruby
