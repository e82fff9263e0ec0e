#include "script/stdlib/coercion.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/hash.h>
#include <mruby/proc.h>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

mrb_value try_to(mrb_state* mrb, mrb_value value, mrb_vtype type, const char* name,
                 const char* method) {
  const auto fits = [type](mrb_value it) {
    return type == MRB_TT_INTEGER ? is_integer(it) : mrb_type(it) == type;
  };
  if (fits(value)) return value;
  const mrb_value result = call_if_defined(mrb, value, method).value_or(mrb_nil_value());
  if (!mrb_nil_p(result) && !fits(result)) {
    mrb_raisef(mrb, E_TYPE_ERROR, "can't convert %T to %s (%T#%s gives %T)", value, name, value,
               method, result);
  }
  return result;
}

// The converted value, or else the given one, for mruby to refuse in its words.
mrb_value or_else(mrb_value converted, mrb_value given) {
  return mrb_nil_p(converted) ? given : converted;
}

mrb_value coerce_to_array(mrb_state* mrb, mrb_value value) {
  return mrb_ensure_array_type(mrb, or_else(try_to_array(mrb, value), value));
}

mrb_value coerce_to_hash(mrb_state* mrb, mrb_value value) {
  return mrb_ensure_hash_type(mrb, or_else(try_to_hash(mrb, value), value));
}

// For methods that take an Array apart, and anything else as one item. The engine's own objects,
// such as a Vec2, are always one item.
mrb_value nested_array(mrb_state* mrb, mrb_value value) {
  const bool item = mrb_immediate_p(value) || mrb_string_p(value) || mrb_data_p(value);
  return item ? mrb_nil_value() : try_to_array(mrb, value);
}

mrb_value index_value(mrb_state* mrb, mrb_value value) {
  return mrb_int_value(mrb, coerce_to_index(mrb, value));
}

mrb_value float_value(mrb_state* mrb, mrb_value value) {
  return mrb_float_value(mrb, coerce_to_float(mrb, value));
}

double converted_by_to_f(mrb_state* mrb, mrb_value value) {
  const auto result = mrb_immediate_p(value) ? std::nullopt : call_if_defined(mrb, value, "to_f");
  if (result && !mrb_float_p(*result)) {
    mrb_raisef(mrb, E_TYPE_ERROR, "can't convert %T to Float (%T#to_f gives %T)", value, value,
               *result);
  }
  return mrb_as_float(mrb, result.value_or(value));
}

mrb_value kernel_integer(mrb_state* mrb, mrb_value /*self*/) {
  mrb_value value;
  mrb_value base = mrb_nil_value();
  mrb_get_args(mrb, "o|o", &value, &base);
  if (mrb_nil_p(base)) return explicit_integer(mrb, value);
  const mrb_int radix = coerce_to_index(mrb, base);
  if (radix == 0) return explicit_integer(mrb, value);
  const mrb_value text = try_to_string(mrb, value);
  if (mrb_nil_p(text)) mrb_raise(mrb, E_ARGUMENT_ERROR, "base specified for non string value");
  return mrb_str_to_integer(mrb, text, radix, true);
}

mrb_value kernel_float(mrb_state* mrb, mrb_value /*self*/) {
  return mrb_float_value(mrb, explicit_float(mrb, mrb_get_arg1(mrb)));
}

mrb_value kernel_array(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_value value = mrb_get_arg1(mrb);
  mrb_value array = try_to_array(mrb, value);
  if (mrb_nil_p(array)) array = try_to(mrb, value, MRB_TT_ARRAY, "Array", "to_a");
  return mrb_nil_p(array) ? mrb_ary_new_from_values(mrb, 1, &value) : array;
}

mrb_value kernel_string(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_value value = mrb_get_arg1(mrb);
  mrb_value text = try_to_string(mrb, value);
  if (mrb_nil_p(text)) text = try_to(mrb, value, MRB_TT_STRING, "String", "to_s");
  if (mrb_nil_p(text)) mrb_raisef(mrb, E_TYPE_ERROR, "can't convert %Y into String", value);
  return text;
}

mrb_value kernel_hash(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_value value = mrb_get_arg1(mrb);
  if (mrb_nil_p(value) || (mrb_array_p(value) && RARRAY_LEN(value) == 0)) return mrb_hash_new(mrb);
  const mrb_value hash = try_to_hash(mrb, value);
  if (mrb_nil_p(hash)) mrb_raisef(mrb, E_TYPE_ERROR, "can't convert %Y into Hash", value);
  return hash;
}

mrb_value refuse_if_frozen(mrb_state* mrb, mrb_value self) {
  mrb_check_frozen_value(mrb, self);
  return self;
}

mrb_value comparable_sign(mrb_state* mrb, mrb_value /*self*/) {
  mrb_value order;
  mrb_value a;
  mrb_value b;
  mrb_get_args(mrb, "ooo", &order, &a, &b);
  return mrb_fixnum_value(sign_of_order(mrb, order, a, b));
}

template <mrb_value (*Convert)(mrb_state*, mrb_value)>
void define_conversion(mrb_state* mrb, RClass* owner, const char* name) {
  const auto method = [](mrb_state* vm, mrb_value) { return Convert(vm, mrb_get_arg1(vm)); };
  mrb_define_class_method(mrb, owner, name, method, MRB_ARGS_REQ(1));
}

}  // namespace

std::optional<mrb_value> call_if_defined(mrb_state* mrb, mrb_value value, const char* method) {
  const mrb_sym name = mrb_intern_cstr(mrb, method);
  if (!mrb_respond_to(mrb, value, name)) {
    const mrb_sym asker = mrb_intern_lit(mrb, "respond_to_missing?");
    RClass* owner = mrb_class(mrb, value);
    const mrb_method_t found = mrb_method_search_vm(mrb, &owner, asker);
    if (MRB_METHOD_UNDEF_P(found) || MRB_METHOD_CFUNC_P(found)) return std::nullopt;
    const mrb_value question[] = {mrb_symbol_value(name), mrb_true_value()};
    if (!mrb_test(mrb_funcall_argv(mrb, value, asker, 2, question))) return std::nullopt;
  }
  return mrb_funcall_argv(mrb, value, name, 0, nullptr);
}

mrb_value try_to_integer(mrb_state* mrb, mrb_value value) {
  return try_to(mrb, value, MRB_TT_INTEGER, "Integer", "to_int");
}

mrb_value try_to_string(mrb_state* mrb, mrb_value value) {
  return try_to(mrb, value, MRB_TT_STRING, "String", "to_str");
}

mrb_value try_to_array(mrb_state* mrb, mrb_value value) {
  return try_to(mrb, value, MRB_TT_ARRAY, "Array", "to_ary");
}

mrb_value try_to_hash(mrb_state* mrb, mrb_value value) {
  return try_to(mrb, value, MRB_TT_HASH, "Hash", "to_hash");
}

mrb_value coerce_to_integer(mrb_state* mrb, mrb_value value) {
  if (mrb_integer_p(value)) return value;
  if (mrb_float_p(value)) return integer_of(mrb, mrb_float(value));
  return mrb_ensure_integer_type(mrb, or_else(try_to_integer(mrb, value), value));
}

mrb_value coerce_to_string(mrb_state* mrb, mrb_value value) {
  return mrb_ensure_string_type(mrb, or_else(try_to_string(mrb, value), value));
}

mrb_int coerce_to_index(mrb_state* mrb, mrb_value value) {
  return mrb_as_int(mrb, coerce_to_integer(mrb, value));
}

double coerce_to_float(mrb_state* mrb, mrb_value value) {
  const bool numeric_object =
      mrb_object_p(value) && mrb_obj_is_kind_of(mrb, value, mrb_class_get(mrb, "Numeric"));
  return numeric_object ? converted_by_to_f(mrb, value) : mrb_as_float(mrb, value);
}

mrb_value explicit_integer(mrb_state* mrb, mrb_value value) {
  if (is_integer(value) || mrb_float_p(value)) return coerce_to_integer(mrb, value);
  if (!mrb_nil_p(value)) {
    const auto whole = mrb_string_p(value) ? std::nullopt : call_if_defined(mrb, value, "to_int");
    if (whole && is_integer(*whole)) return *whole;
    const mrb_value text = try_to_string(mrb, value);
    if (!mrb_nil_p(text)) return mrb_str_to_integer(mrb, text, 0, true);
    const mrb_value last_try = try_to(mrb, value, MRB_TT_INTEGER, "Integer", "to_i");
    if (!mrb_nil_p(last_try)) return last_try;
  }
  mrb_raisef(mrb, E_TYPE_ERROR, "can't convert %Y into Integer", value);
  __builtin_unreachable();
}

double explicit_float(mrb_state* mrb, mrb_value value) {
  if (is_integer(value) || mrb_immediate_p(value)) return mrb_as_float(mrb, value);
  const mrb_value text = try_to_string(mrb, value);
  return mrb_nil_p(text) ? converted_by_to_f(mrb, value) : mrb_str_to_dbl(mrb, text, true);
}

void fail_comparison(mrb_state* mrb, mrb_value a, mrb_value b) {
  mrb_raisef(
      mrb, E_ARGUMENT_ERROR,
      mrb_immediate_p(b) ? "comparison of %T with %!v failed" : "comparison of %T with %T failed",
      a, b);
  __builtin_unreachable();
}

int sign_of_order(mrb_state* mrb, mrb_value order, mrb_value a, mrb_value b) {
  if (mrb_integer_p(order)) return (mrb_integer(order) > 0) - (mrb_integer(order) < 0);
  if (mrb_float_p(order)) return (mrb_float(order) > 0) - (mrb_float(order) < 0);
  if (mrb_immediate_p(order)) fail_comparison(mrb, a, b);
  if (mrb_test(mrb_funcall(mrb, order, ">", 1, mrb_fixnum_value(0)))) return 1;
  return mrb_test(mrb_funcall(mrb, order, "<", 1, mrb_fixnum_value(0))) ? -1 : 0;
}

void open_coercion(mrb_state* mrb) {
  define_conversion<try_to_integer>(mrb, mrb->integer_class, "try_convert");
  define_conversion<try_to_string>(mrb, mrb->string_class, "try_convert");
  define_conversion<try_to_array>(mrb, mrb->array_class, "try_convert");
  define_conversion<try_to_hash>(mrb, mrb->hash_class, "try_convert");
  define_conversion<coerce_to_integer>(mrb, mrb->integer_class, "__from");
  define_conversion<index_value>(mrb, mrb->integer_class, "__index");
  define_conversion<float_value>(mrb, mrb->float_class, "__from");
  define_conversion<coerce_to_string>(mrb, mrb->string_class, "__from");
  define_conversion<coerce_to_array>(mrb, mrb->array_class, "__from");
  define_conversion<nested_array>(mrb, mrb->array_class, "__nested");
  define_conversion<coerce_to_hash>(mrb, mrb->hash_class, "__from");
  mrb_define_class_method(mrb, mrb_module_get(mrb, "Comparable"), "__sign", comparable_sign,
                          MRB_ARGS_REQ(3));

  RClass* kernel = mrb->kernel_module;
  mrb_define_module_function(mrb, kernel, "Integer", kernel_integer, MRB_ARGS_ARG(1, 1));
  mrb_define_module_function(mrb, kernel, "Float", kernel_float, MRB_ARGS_REQ(1));
  mrb_define_module_function(mrb, kernel, "Array", kernel_array, MRB_ARGS_REQ(1));
  mrb_define_module_function(mrb, kernel, "String", kernel_string, MRB_ARGS_REQ(1));
  mrb_define_module_function(mrb, kernel, "Hash", kernel_hash, MRB_ARGS_REQ(1));
  // What mruby's own Ruby calls on a count.
  mrb_define_method(mrb, kernel, "__to_int", index_value, MRB_ARGS_NONE());
  mrb_define_method(mrb, kernel, "__refuse_if_frozen", refuse_if_frozen, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
