// What ENTER does for the usual kinds of parameters, when a helper calls a method or a block.
#pragma once

#include <mruby.h>
#include <mruby/irep.h>
#include <mruby/opcode.h>
#include <mruby/proc.h>

namespace gmr::jit {

// What the interpreter expects above a frame's registers.
inline constexpr int spare_registers = 8;

// Starts a body at its ENTER, or just after it if that would only clear the locals. False if the
// stack has no room for it.
[[gnu::always_inline]] inline bool begin_body(mrb_context& context, mrb_callinfo& frame) {
  const mrb_irep& body = *frame.proc->body.irep;
  if (frame.stack + body.nregs + spare_registers >= context.stend) return false;
  const bool is_simple = body.iseq[0] == OP_ENTER && (PEEK_W(body.iseq + 1) & ~1) == frame.n << 18;
  const int end = is_simple ? body.nlocals : body.nregs;
  for (int i = frame.n + 2; i < end; ++i) SET_NIL_VALUE(frame.stack[i]);
  frame.pc = body.iseq + (is_simple ? 4 : 0);
  return true;
}

// Does the ENTER that the top frame is at, if it has only required parameters and a rest. False,
// with nothing changed, if that is left to the interpreter. It may collect, and raise.
bool bind_arguments(mrb_state* mrb);

}  // namespace gmr::jit
