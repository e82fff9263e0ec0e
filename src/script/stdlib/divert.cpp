#include "script/stdlib/divert.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/proc.h>

#include <array>

namespace gmr::ruby {
namespace {

// What the proc of a diverted method holds.
enum Held { held_original, held_condition, held_name, held_target, held_count };

mrb_value route(mrb_state* mrb, mrb_value self) {
  const mrb_value* held = MRB_PROC_ENV(mrb->c->ci->proc)->stack;
  const auto count = static_cast<std::size_t>(mrb_get_argc(mrb));
  const auto condition = reinterpret_cast<Condition>(mrb_cptr(held[held_condition]));
  if (condition(mrb, self, {mrb_get_argv(mrb), count})) {
    return call_instead(mrb, self, mrb_symbol(held[held_target]), mrb_symbol(held[held_name]));
  }
  return reinterpret_cast<mrb_func_t>(mrb_cptr(held[held_original]))(mrb, self);
}

}  // namespace

mrb_value call_instead(mrb_state* mrb, mrb_value self, mrb_sym target, mrb_sym name) {
  const mrb_value* arguments = nullptr;
  mrb_int count = 0;
  mrb_value block;
  const bool keywords = mrb_keywords_given_p(mrb);
  mrb_get_args(mrb, "*!&", &arguments, &count, &block);
  const mrb_value all = mrb_ary_new_from_values(mrb, count, arguments);
  mrb_ary_unshift(mrb, all, mrb_symbol_value(name));
  return mrb_funcall_with_keywords(mrb, self, target, count + 1, RARRAY_PTR(all), keywords, block);
}

void divert(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
            Condition condition, const char* target) {
  std::array<mrb_value, held_count> held{};
  held[held_condition] = mrb_cptr_value(mrb, reinterpret_cast<void*>(condition));
  held[held_target] = mrb_symbol_value(mrb_intern_cstr(mrb, target));
  for (const char* name : methods) {
    const mrb_sym symbol = mrb_intern_cstr(mrb, name);
    mrb_method_t method = mrb_method_search(mrb, owner, symbol);
    const mrb_func_t original = MRB_METHOD_CFUNC(method);
    if (original == nullptr || original == route) {
      mrb_raisef(mrb, E_TYPE_ERROR, "%C#%s cannot be diverted", owner, name);
    }
    held[held_original] = mrb_cptr_value(mrb, reinterpret_cast<void*>(original));
    held[held_name] = mrb_symbol_value(symbol);
    RProc* proc = mrb_proc_new_cfunc_with_env(mrb, route, held_count, held.data());
    MRB_METHOD_FROM_PROC(method, proc);
    mrb_define_method_raw(mrb, owner, symbol, method);
  }
}

}  // namespace gmr::ruby
