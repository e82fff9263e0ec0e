// Functions that mruby has, and declares in no header that C++ can include.
#pragma once

#include <mruby.h>
#include <mruby/proc.h>

extern "C" {
REnv* mrb_binding_extract_env(mrb_state* mrb, mrb_value binding);
const RProc* mrb_binding_extract_proc(mrb_state* mrb, mrb_value binding);
mrb_value mrb_binding_new(mrb_state* mrb, const RProc* proc, mrb_value self, REnv* env);
mrb_bool mrb_binding_p(mrb_state* mrb, mrb_value value);
RProc* mrb_closure_new(mrb_state* mrb, const mrb_irep* irep);
mrb_value mrb_data_new(mrb_state* mrb, mrb_value type);
void mrb_exc_set(mrb_state* mrb, mrb_value error);
mrb_value mrb_exec_irep(mrb_state* mrb, mrb_value self, RProc* proc);
mrb_value mrb_f_send(mrb_state* mrb, mrb_value self);
mrb_value mrb_make_exception(mrb_state* mrb, mrb_value error, mrb_value message);
mrb_bool mrb_mod_cv_defined(mrb_state* mrb, RClass* type, mrb_sym name);
mrb_value mrb_mod_module_eval(mrb_state* mrb, mrb_value module);
mrb_value mrb_obj_instance_eval(mrb_state* mrb, mrb_value self);
mrb_int mrb_proc_arity(const RProc* proc);
const RProc* mrb_proc_get_caller(mrb_state* mrb, REnv** env);
void mrb_proc_merge_lvar(mrb_state* mrb, mrb_irep* irep, REnv* env, int count, const mrb_sym* names,
                         const mrb_value* values);
}
