#include "script/jit/entering.hpp"

#include <mruby/array.h>

#include <algorithm>

#include "script/jit/code.hpp"

namespace gmr::jit {

bool bind_arguments(mrb_state* mrb) {
  mrb_callinfo& frame = *mrb->c->ci;
  const mrb_aspec spec = PEEK_W(frame.pc + 1);
  const auto required = static_cast<int>(MRB_ASPEC_REQ(spec));
  const bool has_rest = MRB_ASPEC_REST(spec) != 0;
  const int parameters = required + (has_rest ? 1 : 0);
  constexpr mrb_aspec known =
      MRB_ARGS_REQ(31) | MRB_ARGS_REST() | MRB_ARGS_BLOCK() | MRB_ASPEC_SPREADS;
  if ((spec & ~known) != 0 || frame.n == packed || frame.nk != 0 || parameters >= packed)
    return false;

  mrb_value* registers = frame.stack;
  const mrb_value block = registers[frame.n + 1];
  const mrb_value* given = registers + 1;
  mrb_int count = frame.n;
  if (MRB_PROC_STRICT_P(frame.proc)) {
    if (has_rest ? count < required : count != required) return false;
  } else if (count == 1 && ((spec & MRB_ASPEC_SPREADS) != 0 || parameters > 1)) {
    if (!mrb_array_p(*given)) return false;
    count = RARRAY_LEN(*given);
    given = RARRAY_PTR(*given);
  }

  const mrb_int taken = std::min<mrb_int>(count, required);
  const mrb_value rest =
      has_rest ? mrb_ary_new_from_values(mrb, count - taken, given + taken) : mrb_nil_value();
  for (int i = 0; i < required; ++i) registers[1 + i] = i < taken ? given[i] : mrb_nil_value();
  registers[1 + required] = rest;
  registers[1 + parameters] = block;
  for (int i = parameters + 2; i < frame.proc->body.irep->nlocals; ++i) SET_NIL_VALUE(registers[i]);
  frame.n = static_cast<std::uint8_t>(parameters);
  frame.pc += 4;
  return true;
}

}  // namespace gmr::jit
