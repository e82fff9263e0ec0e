// `eval` and its kin. The code runs as a block of a Binding, whose own scope lies inside the
// caller's and says which class gets new methods and constants.
#include <mruby.h>
#include <mruby/class.h>
#include <mruby/dump.h>
#include <mruby/opcode.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include <algorithm>

#include "base/error.hpp"
#include "script/compiler/translate.hpp"
#include "script/language/internals.hpp"
#include "script/language/language.hpp"

namespace gmr::ruby {
namespace {

struct Request {
  const char* text = nullptr;
  mrb_int size = 0;
  const char* file = nullptr;
  mrb_int line = 1;
  mrb_value binding = mrb_nil_value();
  // Whether the variables that the code makes stay in the Binding.
  bool keeps_locals = false;
  RClass* target = nullptr;
};

std::vector<compiler::OuterScope> scopes_from(mrb_state* mrb, const RProc* proc) {
  std::vector<compiler::OuterScope> scopes;
  for (; proc != nullptr && !MRB_PROC_CFUNC_P(proc); proc = proc->upper) {
    // An instruction counts the scopes out to a variable in one byte.
    if (scopes.size() == UINT8_MAX) mrb_raise(mrb, E_RUNTIME_ERROR, "eval is nested too deeply");
    const mrb_irep& code = *proc->body.irep;
    compiler::OuterScope& scope = scopes.emplace_back();
    for (int i = 0; i + 1 < code.nlocals; ++i) {
      scope.locals.emplace_back(
          code.lv != nullptr && code.lv[i] != 0 ? mrb_sym_name(mrb, code.lv[i]) : "");
    }
    if (MRB_PROC_ENV_P(proc)) continue;
    if (code.iseq[0] == OP_ENTER) scope.signature = PEEK_W(code.iseq + 1);
    break;
  }
  return scopes;
}

RProc* compile_in_binding(mrb_state* mrb, const Request& request, const RProc* scope,
                          REnv* locals) {
  mrb_check_c_stack(mrb);
  const compiler::Source source{
      {request.text, static_cast<std::size_t>(request.size)},
      request.file != nullptr ? request.file : "(eval)",
      static_cast<int>(std::clamp<mrb_int>(request.line, -(1 << 30), 1 << 30)),
      scopes_from(mrb, scope),
      request.keeps_locals};
  const auto result = compiler::translate(source);
  if (const auto* error = std::get_if<compiler::SyntaxError>(&result)) {
    mrb_raise(mrb, E_SYNTAX_ERROR,
              text(source.file, ":", error->line, ": ", error->message).c_str());
  }
  const auto& [bytecode, added_locals] = std::get<compiler::Translation>(result);
  for (const std::string& local : added_locals) {
    const mrb_sym name = mrb_intern(mrb, local.data(), local.size());
    mrb_proc_merge_lvar(mrb, const_cast<mrb_irep*>(scope->body.irep), locals, 1, &name, nullptr);
  }

  RProc* code = mrb_proc_new(mrb, nullptr);
  code->body.irep = mrb_read_irep_buf(mrb, bytecode.data(), bytecode.size());
  if (code->body.irep == nullptr) mrb_raise(mrb, E_SCRIPT_ERROR, "the code could not be loaded");
  code->upper = scope;
  code->e.env = locals;
  code->flags |= MRB_PROC_ENVSET;
  mrb_write_barrier(mrb, reinterpret_cast<RBasic*>(code));
  return code;
}

mrb_value evaluate(mrb_state* mrb, mrb_value self, Request request) {
  if (mrb_nil_p(request.binding)) {
    REnv* callers = nullptr;
    const RProc* caller = mrb_proc_get_caller(mrb, &callers);
    request.binding = mrb_binding_new(mrb, callers != nullptr ? caller : nullptr, self, callers);
  } else if (mrb_binding_p(mrb, request.binding)) {
    self = mrb_iv_get(mrb, request.binding, mrb_intern_lit(mrb, "recv"));
    request.keeps_locals = true;
  } else {
    mrb_raisef(mrb, E_TYPE_ERROR, "wrong argument type %T (expected binding)", request.binding);
  }
  const RProc* scope = mrb_binding_extract_proc(mrb, request.binding);
  REnv* locals = mrb_binding_extract_env(mrb, request.binding);
  RProc* code = compile_in_binding(mrb, request, scope, locals);

  RClass* target = request.target != nullptr ? request.target : MRB_PROC_TARGET_CLASS(scope);
  if (target == nullptr) target = mrb->object_class;
  MRB_PROC_SET_TARGET_CLASS(code, target);
  if (request.target != nullptr) mrb_set_default_visibility(code, MRB_PUBLIC);
  if (MRB_PROC_ENV_P(scope)) locals->mid = scope->e.env->mid;

  mrb_callinfo* call = mrb->c->ci;
  if (call->cci != 0)
    return mrb_yield_with_class(mrb, mrb_obj_value(code), 0, nullptr, self, target);
  // The code takes over this call's frame, so that a Fiber can yield from it.
  call->n = call->nk = 0;
  call->mid = locals->mid;
  call->stack[1] = mrb_nil_value();
  mrb_vm_ci_target_class_set(call, target);
  return mrb_exec_irep(mrb, self, code);
}

Request read_request(mrb_state* mrb) {
  Request request;
  mrb_get_args(mrb, "s|z!i", &request.text, &request.size, &request.file, &request.line);
  return request;
}

mrb_value kernel_eval(mrb_state* mrb, mrb_value self) {
  Request request;
  mrb_get_args(mrb, "s|oz!i", &request.text, &request.size, &request.binding, &request.file,
               &request.line);
  // `Kernel.eval` runs in its caller too.
  return evaluate(mrb, mrb->c->ci == mrb->c->cibase ? self : caller_of(mrb).stack[0], request);
}

mrb_value binding_eval(mrb_state* mrb, mrb_value binding) {
  Request request = read_request(mrb);
  request.binding = binding;
  return evaluate(mrb, binding, request);
}

mrb_value instance_eval(mrb_state* mrb, mrb_value self) {
  if (mrb_block_given_p(mrb)) {
    mrb_get_args(mrb, "");
    return mrb_obj_instance_eval(mrb, self);
  }
  Request request = read_request(mrb);
  request.target = mrb_singleton_class_ptr(mrb, self);
  return evaluate(mrb, self, request);
}

mrb_value module_eval(mrb_state* mrb, mrb_value module) {
  if (mrb_block_given_p(mrb)) {
    mrb_get_args(mrb, "");
    return mrb_mod_module_eval(mrb, module);
  }
  Request request = read_request(mrb);
  request.target = mrb_class_ptr(module);
  return evaluate(mrb, module, request);
}

}  // namespace

void open_eval(mrb_state* mrb) {
  mrb_define_module_function(mrb, mrb->kernel_module, "eval", kernel_eval, MRB_ARGS_ANY());
  mrb_define_method(mrb, mrb_class_get(mrb, "Binding"), "eval", binding_eval, MRB_ARGS_ANY());
  mrb_define_method(mrb, mrb_class_get(mrb, "BasicObject"), "instance_eval", instance_eval,
                    MRB_ARGS_ANY());
  mrb_define_method(mrb, mrb->module_class, "module_eval", module_eval, MRB_ARGS_ANY());
  mrb_define_method(mrb, mrb->module_class, "class_eval", module_eval, MRB_ARGS_ANY());
}

}  // namespace gmr::ruby
