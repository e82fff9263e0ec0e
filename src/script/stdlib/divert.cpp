#include "script/stdlib/divert.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/proc.h>
#include <mruby/range.h>

#include <array>
#include <cstring>

#include "script/stdlib/coercion.hpp"

namespace gmr::ruby {
namespace {

// What the proc of a diverted method holds.
enum Held { held_original, held_condition, held_name, held_target, held_types, held_count };

bool may_convert(mrb_value value) {
  return mrb_object_p(value) || mrb_type(value) == MRB_TT_STRUCT;
}

// Nil for a value that stays as it is.
mrb_value converted(mrb_state* mrb, mrb_value value, char type) {
  if (type == 'i' && mrb_range_p(value)) {
    const auto whole = [mrb](mrb_value end) {
      return may_convert(end) ? coerce_to_integer(mrb, end) : end;
    };
    const mrb_value first = mrb_range_beg(mrb, value);
    const mrb_value last = mrb_range_end(mrb, value);
    if (!may_convert(first) && !may_convert(last)) return mrb_nil_value();
    const mrb_value from = whole(first);
    return mrb_range_new(mrb, from, whole(last), mrb_range_excl_p(mrb, value));
  }
  if (!may_convert(value)) return mrb_nil_value();
  switch (type) {
    case 'i': return try_to_integer(mrb, value);
    case 's': return try_to_string(mrb, value);
    case 'a': return try_to_array(mrb, value);
    case 'h': return try_to_hash(mrb, value);
    default: return mrb_nil_value();
  }
}

void replace_argument(mrb_state* mrb, mrb_int index, mrb_value value) {
  mrb_value* arguments = mrb->c->ci->stack + 1;
  if (mrb_get_argv(mrb) == arguments) {
    arguments[index] = value;
    return;
  }
  // A splat has put them in an Array, which may be the caller's own.
  arguments[0] = mrb_ary_new_from_values(mrb, mrb_get_argc(mrb), mrb_get_argv(mrb));
  mrb_ary_set(mrb, arguments[0], index, value);
}

mrb_value route(mrb_state* mrb, mrb_value self) {
  const mrb_value* held = MRB_PROC_ENV(mrb->c->ci->proc)->stack;
  const auto* type = static_cast<const char*>(mrb_cptr(held[held_types]));
  const char* last_type = std::strchr(type, ':');
  for (mrb_int i = 0; i < mrb_get_argc(mrb); ++i) {
    const bool last = last_type != nullptr && i + 1 == mrb_get_argc(mrb);
    const mrb_value value = converted(mrb, mrb_get_argv(mrb)[i], last ? last_type[1] : *type);
    if (!mrb_nil_p(value)) replace_argument(mrb, i, value);
    if (type[1] != '\0' && type + 1 != last_type) ++type;
  }
  const auto count = static_cast<std::size_t>(mrb_get_argc(mrb));
  const auto condition = reinterpret_cast<Condition>(mrb_cptr(held[held_condition]));
  if (condition != nullptr && condition(mrb, self, {mrb_get_argv(mrb), count})) {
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

void convert_arguments(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
                       const char* types) {
  divert(mrb, owner, methods, nullptr, "", types);
}

void divert(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
            Condition condition, const char* target, const char* types) {
  std::array<mrb_value, held_count> held{};
  held[held_condition] = mrb_cptr_value(mrb, reinterpret_cast<void*>(condition));
  held[held_target] = mrb_symbol_value(mrb_intern_cstr(mrb, target));
  held[held_types] = mrb_cptr_value(mrb, const_cast<char*>(types));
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
