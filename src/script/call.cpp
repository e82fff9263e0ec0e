#include "script/call.hpp"

#include <mruby.h>
#include <mruby/opcode.h>
#include <mruby/proc.h>

#include <algorithm>

namespace gmr::ruby {

int arguments_taken(Vm& vm, const ScriptValue& block, int most) {
  const RProc* proc = mrb_proc_ptr(to_ruby(vm.mrb(), block));
  if (MRB_PROC_CFUNC_P(proc) || proc->body.irep == nullptr) return most;
  const mrb_code* code = proc->body.irep->iseq;
  if (code[0] != OP_ENTER) return 0;
  const mrb_aspec spec = PEEK_W(code + 1);
  const int named = MRB_ASPEC_REQ(spec) + MRB_ASPEC_OPT(spec) + MRB_ASPEC_POST(spec);
  // A Symbol's proc would hand the rest on to its method.
  if (MRB_ASPEC_REST(spec) != 0 && !(MRB_PROC_STRICT_P(proc) && named > 0)) return most;
  return std::min(named, most);
}

mrb_value call_block_on(Vm& vm, mrb_value self, std::optional<mrb_value> argument, Block block) {
  mrb_state* mrb = vm.mrb();
  const mrb_value proc = to_ruby(mrb, block.value);
  RClass* written_in = MRB_PROC_TARGET_CLASS(mrb_proc_ptr(proc));
  return mrb_yield_with_class(mrb, proc, argument ? 1 : 0, argument ? &*argument : nullptr, self,
                              written_in != nullptr ? written_in : mrb->object_class);
}

}  // namespace gmr::ruby
