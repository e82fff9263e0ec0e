#include "script/reflection.hpp"

#include <mruby/class.h>
#include <mruby/debug.h>
#include <mruby/proc.h>

namespace gmr::ruby {

mrb_func_t native_method(mrb_state* mrb, RClass* type, mrb_sym name) {
  const mrb_method_t method = mrb_method_search_vm(mrb, &type, name);
  return !MRB_METHOD_UNDEF_P(method) && MRB_METHOD_FUNC_P(method) ? MRB_METHOD_FUNC(method)
                                                                  : nullptr;
}

RClass* class_of(mrb_state* mrb, mrb_value value) { return mrb_class(mrb, value); }

std::string calling_file(mrb_state* mrb) {
  for (const mrb_callinfo* call = mrb->c->ci; call != mrb->c->cibase;) {
    const RProc* proc = (--call)->proc;
    if (proc == nullptr || MRB_PROC_CFUNC_P(proc) || MRB_PROC_ALIAS_P(proc)) continue;
    if (const char* name = mrb_debug_get_filename(mrb, proc->body.irep, 0)) return name;
  }
  return "";
}

void claim_hooks(Vm& vm) {
  mrb_state* mrb = vm.mrb();
  RClass* origin = mrb->object_class;
  MRB_CLASS_ORIGIN(origin);
  for (const char* hook : {"init", "fixed_update", "update", "draw", "on_resize"}) {
    const mrb_sym name = vm.symbol(hook);
    RClass* owner = mrb->object_class;
    const mrb_method_t method = mrb_method_search_vm(mrb, &owner, name);
    if (MRB_METHOD_UNDEF_P(method) || owner != origin) continue;
    mrb_define_method_raw(mrb, mrb_singleton_class_ptr(mrb, vm.main()), name, method);
    mrb_remove_method(mrb, mrb->object_class, name);
  }
}

}  // namespace gmr::ruby
