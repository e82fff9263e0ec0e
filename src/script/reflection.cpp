#include "script/reflection.hpp"

#include <mruby/class.h>
#include <mruby/debug.h>
#include <mruby/proc.h>

#include "script/call.hpp"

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

namespace {

const mrb_callinfo* games_frame(mrb_state* mrb) {
  for (const mrb_context* context = mrb->c; context != nullptr; context = context->prev) {
    for (const mrb_callinfo* call = context->ci + 1; call != context->cibase;) {
      if (is_games_code((--call)->proc)) return call;
    }
  }
  return nullptr;
}

}  // namespace

mrb_value Vm::caller_self() const {
  const mrb_callinfo* call = games_frame(mrb_);
  return call != nullptr ? call->stack[0] : main();
}

mrb_sym calling_method(mrb_state* mrb) {
  const mrb_callinfo* call = games_frame(mrb);
  if (call == nullptr) return 0;
  // A block's frame may be named for whatever called it.
  const bool is_block = MRB_PROC_ENV_P(call->proc) && !MRB_PROC_SCOPE_P(call->proc);
  return is_block ? MRB_PROC_ENV(call->proc)->mid : call->mid;
}

SourceLine calling_line(mrb_state* mrb) {
  const mrb_callinfo* call = games_frame(mrb);
  if (call == nullptr || call->pc == nullptr) return {};
  const mrb_irep* code = call->proc->body.irep;
  if (code->debug_info == nullptr || code->debug_info->flen == 0) return {};
  return {code->debug_info->files[0]->filename_sym,
          mrb_debug_get_line(mrb, code, static_cast<std::uint32_t>(call->pc - 1 - code->iseq))};
}

void run_on_behalf_of(Vm& vm, SourceLine origin, FunctionRef<void()> body) {
  const auto run = [](mrb_state* mrb, void* data) {
    try {
      (*static_cast<FunctionRef<void()>*>(data))();
    } catch (const std::exception&) {
      raise_current_exception(mrb);
    }
    return mrb_nil_value();
  };
  mrb_bool raised = false;
  const mrb_value error = mrb_protect_error(vm.mrb(), run, &body, &raised);
  if (!raised) return;
  if (mrb_exception_p(error) && origin.file != 0) {
    call(vm, vm.module("Internal::Errors"), "add_origin", error, Symbol{origin.file}, origin.line);
  }
  mrb_exc_raise(vm.mrb(), error);
}

void claim_hooks(Vm& vm) {
  mrb_state* mrb = vm.mrb();
  RClass* origin = mrb->object_class;
  MRB_CLASS_ORIGIN(origin);
  for (const char* hook :
       {"init", "fixed_update", "update", "draw", "on_resize", "on_focus_lost"}) {
    const mrb_sym name = vm.symbol(hook);
    RClass* owner = mrb->object_class;
    const mrb_method_t method = mrb_method_search_vm(mrb, &owner, name);
    if (MRB_METHOD_UNDEF_P(method) || owner != origin) continue;
    mrb_define_method_raw(mrb, mrb_singleton_class_ptr(mrb, vm.main()), name, method);
    mrb_remove_method(mrb, mrb->object_class, name);
  }
}

}  // namespace gmr::ruby
