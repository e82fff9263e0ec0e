// `raise`, `cause`, `$!` and `rescue *classes`.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/error.h>
#include <mruby/hash.h>
#include <mruby/variable.h>

#include "script/language/internals.hpp"
#include "script/language/language.hpp"

namespace gmr::ruby {
namespace {

// The VM sets this variable when an exception is first raised, unless it is set already.
mrb_sym cause_name(mrb_state* mrb) { return mrb_intern_lit(mrb, "cause"); }

mrb_value cause_of(mrb_state* mrb, mrb_value error) {
  return mrb_iv_get(mrb, error, cause_name(mrb));
}

void set_cause(mrb_state* mrb, mrb_value error, mrb_value cause) {
  if (!mrb_nil_p(cause) && !mrb_exception_p(cause))
    mrb_raise(mrb, E_TYPE_ERROR, "exception object expected");
  if (mrb_obj_eq(mrb, cause, error) || mrb_frozen_p(mrb_basic_ptr(error))) return;
  for (mrb_value earlier = cause; !mrb_nil_p(earlier); earlier = cause_of(mrb, earlier)) {
    if (mrb_obj_eq(mrb, earlier, error)) mrb_raise(mrb, E_ARGUMENT_ERROR, "circular causes");
  }
  mrb_iv_set(mrb, error, cause_name(mrb), cause);
}

// `arguments` has one to three items, of which the last may be keywords.
mrb_value make_error(mrb_state* mrb, mrb_value arguments, bool has_keywords) {
  const mrb_int count = RARRAY_LEN(arguments);
  const mrb_value first = mrb_ary_entry(arguments, 0);
  const mrb_value message = mrb_ary_entry(arguments, 1);
  if (count == 1 && mrb_string_p(first)) return mrb_exc_new_str(mrb, E_RUNTIME_ERROR, first);
  if (mrb_exception_p(first)) return mrb_make_exception(mrb, first, message);

  const mrb_sym exception = mrb_intern_lit(mrb, "exception");
  if (!mrb_respond_to(mrb, first, exception))
    mrb_raise(mrb, E_TYPE_ERROR, "exception class/object expected");
  const bool is_error_class =
      mrb_class_p(first) && MRB_INSTANCE_TT(mrb_class_ptr(first)) == MRB_TT_EXCEPTION;
  const mrb_value error = mrb_funcall_with_keywords(
      mrb, first, is_error_class ? mrb_intern_lit(mrb, "new") : exception,
      mrb_nil_p(message) ? 0 : 1, &message, has_keywords && count == 2, mrb_nil_value());
  if (!mrb_exception_p(error)) mrb_raise(mrb, E_TYPE_ERROR, "exception object expected");
  return error;
}

mrb_value kernel_raise(mrb_state* mrb, mrb_value /*self*/) {
  bool has_keywords = mrb_keywords_given_p(mrb);
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*!", &given, &count);
  const mrb_value arguments = mrb_ary_new_from_values(mrb, count, given);
  mrb->c->ci->mid = 0;  // keeps `raise` out of the backtrace

  mrb_value cause = mrb_undef_value();
  if (has_keywords) {
    const mrb_value keywords = mrb_hash_dup(mrb, mrb_ary_pop(mrb, arguments));
    const mrb_value key = mrb_symbol_value(cause_name(mrb));
    if (mrb_hash_key_p(mrb, keywords, key)) cause = mrb_hash_delete_key(mrb, keywords, key);
    has_keywords = !mrb_hash_empty_p(mrb, keywords);
    if (has_keywords) mrb_ary_push(mrb, arguments, keywords);
    count = RARRAY_LEN(arguments);
  }
  if (count > 3) mrb_argnum_error(mrb, count, 0, 3);
  if (count == 0) {
    if (!mrb_undef_p(cause))
      mrb_raise(mrb, E_ARGUMENT_ERROR, "only cause is given with no arguments");
    const mrb_value current = mrb_current_error(mrb);
    if (mrb_nil_p(current)) mrb_raise(mrb, E_RUNTIME_ERROR, "unhandled exception");
    mrb_exc_raise(mrb, current);
  }
  const mrb_value error = make_error(mrb, arguments, has_keywords);
  if (!mrb_undef_p(cause)) set_cause(mrb, error, cause);
  if (const mrb_value backtrace = mrb_ary_entry(arguments, 2); !mrb_nil_p(backtrace)) {
    mrb_funcall(mrb, error, "set_backtrace", 1, mrb_ary_splat(mrb, backtrace));
  }
  // The VM looks for an error when a method returns, which saves unwinding the C++ stack.
  if (mrb->c->ci->cci != 0) mrb_exc_raise(mrb, error);
  mrb_exc_set(mrb, error);
  return error;
}

mrb_value current_error(mrb_state* mrb, mrb_value /*helpers*/) { return mrb_current_error(mrb); }

mrb_value set_error(mrb_state* mrb, mrb_value helpers) {
  mrb_name_error(mrb, mrb_intern_lit(mrb, "$!"), "$! is a read-only variable");
  return helpers;
}

mrb_value current_backtrace(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value error = mrb_current_error(mrb);
  return mrb_nil_p(error) ? error : mrb_funcall(mrb, error, "backtrace", 0);
}

mrb_value set_backtrace(mrb_state* mrb, mrb_value /*helpers*/) {
  const mrb_value error = mrb_current_error(mrb);
  if (mrb_nil_p(error)) mrb_raise(mrb, E_ARGUMENT_ERROR, "$! not set");
  return mrb_funcall(mrb, error, "set_backtrace", 1, mrb_get_arg1(mrb));
}

mrb_value rescues(mrb_state* mrb, mrb_value /*helpers*/) {
  mrb_value classes;
  mrb_value error;
  mrb_get_args(mrb, "Ao", &classes, &error);
  for (mrb_int i = 0; i < RARRAY_LEN(classes); ++i) {
    const mrb_value type = mrb_ary_entry(classes, i);
    if (!mrb_class_p(type) && !mrb_module_p(type)) {
      mrb_raise(mrb, E_TYPE_ERROR, "class or module required for rescue clause");
    }
    if (mrb_test(mrb_funcall(mrb, type, "===", 1, error))) return mrb_true_value();
  }
  return mrb_false_value();
}

}  // namespace

void open_exceptions(mrb_state* mrb, RClass* helpers) {
  mrb_define_module_function(mrb, mrb->kernel_module, "raise", kernel_raise, MRB_ARGS_ANY());
  mrb_define_module_function(mrb, mrb->kernel_module, "fail", kernel_raise, MRB_ARGS_ANY());
  mrb_define_method(mrb, mrb->eException_class, "cause", cause_of, MRB_ARGS_NONE());
  mrb_define_class_method(mrb, helpers, "current_error", current_error, MRB_ARGS_NONE());
  mrb_define_class_method(mrb, helpers, "set_error", set_error, MRB_ARGS_REQ(1));
  mrb_define_class_method(mrb, helpers, "current_backtrace", current_backtrace, MRB_ARGS_NONE());
  mrb_define_class_method(mrb, helpers, "set_backtrace", set_backtrace, MRB_ARGS_REQ(1));
  mrb_define_class_method(mrb, helpers, "rescues?", rescues, MRB_ARGS_REQ(2));
}

}  // namespace gmr::ruby
