#pragma once

#include <string>
#include <variant>

#include "script/vm.hpp"

// Code is a Proc in the arena. `name` is the file that backtraces show.

namespace gmr::ruby {

// Raises a SyntaxError whose backtrace is the place. It takes a BOM and CRLF.
mrb_value compile(Vm& vm, std::string_view source, const std::string& name);
// Whether the source stops in the middle of something, such as a block or a string.
bool is_unfinished(std::string_view source);
// It needs no VM, and so never raises.
std::variant<std::string, ScriptError> compile_to_bytecode(std::string_view source,
                                                           const std::string& name);
mrb_value from_bytecode(Vm& vm, std::string_view bytecode, const std::string& name);
// Set by a debugger, which hears of the code that `compile` and `from_bytecode` make.
inline void (*on_script_loaded)(mrb_state* mrb, mrb_value code) = nullptr;

// Runs code at the top level, with local variables of its own.
mrb_value run_top_level(Vm& vm, mrb_value code);

}  // namespace gmr::ruby
