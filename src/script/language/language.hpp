// The parts of the Ruby language that need a running VM: what compiled code calls, and the methods
// that look into their caller.
#pragma once

#include <mruby.h>

namespace gmr::ruby {

void open_language(mrb_state* mrb);

// Each adds its methods to Ruby's classes, and to the module of helpers that compiled code calls.
void open_defined(mrb_state* mrb, RClass* helpers);
void open_eval(mrb_state* mrb);
void open_exceptions(mrb_state* mrb, RClass* helpers);
void open_last_match(mrb_state* mrb, RClass* helpers);
void open_patterns(mrb_state* mrb, RClass* helpers);
void open_visibility(mrb_state* mrb);

// The frame that called the running C function.
inline const mrb_callinfo& caller_of(mrb_state* mrb) {
  return mrb->c->ci == mrb->c->cibase ? *mrb->c->ci : mrb->c->ci[-1];
}

// Asks respond_to_missing?, if the object has it.
bool responds_to_missing(mrb_state* mrb, mrb_value object, mrb_sym name, bool with_private);

}  // namespace gmr::ruby
