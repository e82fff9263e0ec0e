#pragma once

#include <mruby.h>

#include <string>
#include <vector>

namespace gmr::ruby {

// An exception as plain data, which outlives the VM.
struct ScriptError {
  std::string class_name;
  std::string message;
  // The innermost place in the game's own code. The file is empty if there is none.
  std::string file;
  int line = 0;
  // The game's frames, innermost first.
  std::vector<std::string> backtrace;
  // Advice, such as the nearest name.
  std::string hint;
  // For a syntax error, the bytes of the line that are at fault. Otherwise the length is 0.
  int column = 0;
  int length = 0;
};

// Never raises, whatever the exception's class has overridden.
ScriptError describe_exception(mrb_state* mrb, mrb_value exception);

}  // namespace gmr::ruby
