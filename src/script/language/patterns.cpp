// How array and hash patterns take a value apart.
#include <mruby.h>
#include <mruby/class.h>

#include "script/language/language.hpp"

namespace gmr::ruby {
namespace {

// Gives nil if the value has no such method. An instance of exactly `type` is its own answer.
mrb_value take_apart(mrb_state* mrb, const char* method, RClass* type) {
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*", &given, &count);
  const mrb_value value = given[0];
  if (mrb_class(mrb, value) == type) return value;

  const mrb_sym name = mrb_intern_cstr(mrb, method);
  const mrb_sym respond_to = mrb_intern_lit(mrb, "respond_to?");
  const bool responds =
      mrb_respond_to(mrb, value, respond_to)
          ? mrb_test(mrb_funcall_id(mrb, value, respond_to, 1, mrb_symbol_value(name)))
          : mrb_respond_to(mrb, value, name);
  if (!responds) return mrb_nil_value();
  const mrb_value parts = mrb_funcall_argv(mrb, value, name, count - 1, given + 1);
  if (!mrb_obj_is_kind_of(mrb, parts, type))
    mrb_raisef(mrb, E_TYPE_ERROR, "%s must return %C", method, type);
  return parts;
}

mrb_value deconstruct(mrb_state* mrb, mrb_value /*helpers*/) {
  return take_apart(mrb, "deconstruct", mrb->array_class);
}

mrb_value deconstruct_keys(mrb_state* mrb, mrb_value /*helpers*/) {
  return take_apart(mrb, "deconstruct_keys", mrb->hash_class);
}

mrb_value pattern_error(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*", &given, &count);
  return mrb_funcall_argv(mrb, mrb_obj_value(mrb_class_get(mrb, "NoMatchingPatternError")),
                          mrb_intern_lit(mrb, "explain"), count, given);
}

}  // namespace

void open_patterns(mrb_state* mrb, RClass* helpers) {
  mrb_define_class_method(mrb, helpers, "deconstruct", deconstruct, MRB_ARGS_REQ(1));
  mrb_define_class_method(mrb, helpers, "deconstruct_keys", deconstruct_keys, MRB_ARGS_REQ(2));
  mrb_define_class_method(mrb, helpers, "pattern_error", pattern_error, MRB_ARGS_ANY());
}

}  // namespace gmr::ruby
