// The operators of Integer and Float. The VM does the common cases of +, -, *, / and comparisons by
// itself, and comes here for big integers and for what is no number.
#include <mruby.h>
#include <mruby/array.h>

#include <algorithm>
#include <cmath>
#include <compare>
#include <functional>
#include <string>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

using Operation = mrb_value (*)(mrb_state*, mrb_value, mrb_value);

bool is_number(mrb_value value) { return mrb_float_p(value) || is_integer(value); }

// `a operator b` by way of `b.coerce(a)`, or nothing if `b` has no such method.
std::optional<mrb_value> coerced(mrb_state* mrb, mrb_value a, const char* name, mrb_value b) {
  const mrb_sym coerce = mrb_intern_lit(mrb, "coerce");
  if (!mrb_respond_to(mrb, b, coerce)) return std::nullopt;
  const mrb_value pair = mrb_funcall_argv(mrb, b, coerce, 1, &a);
  if (!mrb_array_p(pair) || RARRAY_LEN(pair) != 2) {
    mrb_raise(mrb, E_TYPE_ERROR, "coerce must return [x, y]");
  }
  return mrb_funcall(mrb, RARRAY_PTR(pair)[0], name, 1, RARRAY_PTR(pair)[1]);
}

mrb_value coerced_or_fail(mrb_state* mrb, mrb_value a, const char* name, mrb_value b) {
  if (const auto result = coerced(mrb, a, name, b)) return *result;
  mrb_raisef(mrb, E_TYPE_ERROR,
             mrb_immediate_p(b) ? "%!v can't be coerced into %T" : "%T can't be coerced into %T", b,
             a);
  __builtin_unreachable();
}

mrb_value numeric_coerced(mrb_state* mrb, mrb_value self) {
  mrb_sym name = 0;
  mrb_value other;
  mrb_get_args(mrb, "no", &name, &other);
  return coerced_or_fail(mrb, self, std::string(mrb_sym_name(mrb, name)).c_str(), other);
}

mrb_value divide(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_float_p(a) || mrb_float_p(b)) {
    return mrb_float_value(mrb, mrb_div_float(mrb_as_float(mrb, a), mrb_as_float(mrb, b)));
  }
  if (mrb_bigint_p(a) || mrb_bigint_p(b)) return mrb_bint_div(mrb, mrb_as_bint(mrb, a), b);
  return mrb_div_int_value(mrb, mrb_integer(a), mrb_integer(b));
}

// It has the sign of `b`.
mrb_value modulo(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_integer_p(a) && mrb_integer_p(b)) {
    const mrb_int divisor = mrb_integer(b);
    if (divisor == 0) mrb_int_zerodiv(mrb);
    const mrb_int rest = divisor == -1 ? 0 : mrb_integer(a) % divisor;
    return mrb_fixnum_value(rest != 0 && (rest ^ divisor) < 0 ? rest + divisor : rest);
  }
  if (is_integer(a) && is_integer(b)) return mrb_bint_mod(mrb, mrb_as_bint(mrb, a), b);
  const double divisor = mrb_as_float(mrb, b);
  if (divisor == 0) mrb_int_zerodiv(mrb);
  const double rest = std::fmod(mrb_as_float(mrb, a), divisor);
  return mrb_float_value(mrb, rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest);
}

mrb_value divide_with_rest(mrb_state* mrb, mrb_value a, mrb_value b) {
  const mrb_value rest = modulo(mrb, a, b);
  if (!mrb_float_p(rest)) return mrb_assoc_new(mrb, divide(mrb, a, b), rest);
  const double dividend = mrb_as_float(mrb, a);
  const double divisor = mrb_as_float(mrb, b);
  const double towards_zero = std::fmod(dividend, divisor);
  const double whole =
      std::isinf(dividend) ? dividend : std::round((dividend - towards_zero) / divisor);
  return mrb_assoc_new(mrb, integer_of(mrb, mrb_float(rest) == towards_zero ? whole : whole - 1),
                       rest);
}

// With no Rational, a negative exponent gives a Float.
mrb_value power(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_float_p(a) || mrb_float_p(b) || is_negative(mrb, b)) {
    return mrb_float_value(mrb, std::pow(mrb_as_float(mrb, a), mrb_as_float(mrb, b)));
  }
  // Only 0, 1 and -1 can be raised so high, so any large exponent of the same parity will do.
  if (mrb_bigint_p(b))
    b = mrb_fixnum_value(INT32_MAX - 1 + static_cast<mrb_int>(low_64_bits(mrb, b) & 1));
  return mrb_int_pow(mrb, a, b);
}

// A Float is taken for its whole part.
template <class Small, Operation Big>
mrb_value bitwise(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_float_p(b)) b = integer_of(mrb, mrb_float(b));
  if (mrb_bigint_p(a) || mrb_bigint_p(b)) return Big(mrb, mrb_as_bint(mrb, a), b);
  return mrb_fixnum_value(Small()(mrb_integer(a), mrb_integer(b)));
}

template <int Direction>
mrb_value integer_shift(mrb_state* mrb, mrb_value self) {
  constexpr mrb_int farthest = INT32_MAX;  // past the size of any Integer
  mrb_value given = mrb_get_arg1(mrb);
  if (!mrb_integer_p(given)) given = coerce_to_integer(mrb, given);
  if (mrb_bigint_p(given)) given = mrb_fixnum_value(is_negative(mrb, given) ? -farthest : farthest);
  const mrb_int left = std::clamp(mrb_integer(given), -farthest, farthest) * Direction;
  if (mrb_integer_p(self)) {
    const mrb_int n = mrb_integer(self);
    if (left <= 0 || n == 0) return mrb_fixnum_value(n >> std::clamp<mrb_int>(-left, 0, 63));
    if (left < 64 && (n << left) >> left == n) return mrb_fixnum_value(n << left);
  }
  return mrb_bint_lshift(mrb, mrb_as_bint(mrb, self), left);
}

// Exact, where converting the Integer to a Float would round it.
std::partial_ordering compare(mrb_state* mrb, mrb_value a, mrb_value b) {
  if (mrb_integer_p(a) && mrb_integer_p(b)) return mrb_integer(a) <=> mrb_integer(b);
  if (mrb_float_p(a) && mrb_float_p(b)) return mrb_float(a) <=> mrb_float(b);
  if (mrb_bigint_p(a)) {
    const mrb_int order = mrb_bint_cmp(mrb, a, b);
    return order == -2 ? std::partial_ordering::unordered : order <=> 0;
  }
  if (!mrb_float_p(b)) return 0 <=> compare(mrb, b, a);
  const std::partial_ordering rough = static_cast<double>(mrb_integer(a)) <=> mrb_float(b);
  return std::is_eq(rough) ? compare(mrb, a, integer_of(mrb, mrb_float(b))) : rough;
}

mrb_value number_order(mrb_state* mrb, mrb_value self) {
  const mrb_value other = mrb_get_arg1(mrb);
  if (!is_number(other)) return coerced(mrb, self, "<=>", other).value_or(mrb_nil_value());
  const std::partial_ordering order = compare(mrb, self, other);
  if (order == std::partial_ordering::unordered) return mrb_nil_value();
  return mrb_fixnum_value(std::is_gt(order) - std::is_lt(order));
}

// Only a Numeric is asked in turn, since a game's own `==` seldom expects a number.
mrb_value number_equal(mrb_state* mrb, mrb_value self) {
  const mrb_value other = mrb_get_arg1(mrb);
  if (is_number(other)) return mrb_bool_value(std::is_eq(compare(mrb, self, other)));
  return mrb_bool_value(mrb_object_p(other) &&
                        mrb_obj_is_kind_of(mrb, other, mrb_class_get(mrb, "Numeric")) &&
                        mrb_test(mrb_funcall(mrb, other, "==", 1, self)));
}

// A method's name, as a template argument.
struct Name {
  char text[8]{};
  template <std::size_t Size>
  constexpr Name(const char (&name)[Size]) {
    std::copy_n(name, Size, text);
  }
};

template <Name Operator, Operation Apply>
void define_operator(mrb_state* mrb, RClass* type) {
  const auto method = [](mrb_state* vm, mrb_value self) {
    const mrb_value other = mrb_get_arg1(vm);
    return is_number(other) ? Apply(vm, self, other)
                            : coerced_or_fail(vm, self, Operator.text, other);
  };
  mrb_define_method(mrb, type, Operator.text, method, MRB_ARGS_REQ(1));
}

template <Name Operator, class Holds>
void define_comparison(mrb_state* mrb, RClass* type) {
  const auto method = [](mrb_state* vm, mrb_value self) {
    const mrb_value other = mrb_get_arg1(vm);
    if (is_number(other)) {
      const std::partial_ordering order = compare(vm, self, other);
      return mrb_bool_value(order != std::partial_ordering::unordered &&
                            Holds()(std::is_gt(order), std::is_lt(order)));
    }
    const mrb_value result = coerced(vm, self, Operator.text, other).value_or(mrb_nil_value());
    if (mrb_nil_p(result)) fail_comparison(vm, self, other);
    return result;
  };
  mrb_define_method(mrb, type, Operator.text, method, MRB_ARGS_REQ(1));
}

}  // namespace

void open_arithmetic(mrb_state* mrb) {
  RClass* integer = mrb->integer_class;
  for (RClass* type : {integer, mrb->float_class}) {
    define_operator<"+", mrb_num_add>(mrb, type);
    define_operator<"-", mrb_num_sub>(mrb, type);
    define_operator<"*", mrb_num_mul>(mrb, type);
    define_operator<"/", divide>(mrb, type);
    define_operator<"%", modulo>(mrb, type);
    define_operator<"divmod", divide_with_rest>(mrb, type);
    define_operator<"**", power>(mrb, type);
    define_comparison<"<", std::less<>>(mrb, type);
    define_comparison<"<=", std::less_equal<>>(mrb, type);
    define_comparison<">", std::greater<>>(mrb, type);
    define_comparison<">=", std::greater_equal<>>(mrb, type);
    mrb_define_method(mrb, type, "<=>", number_order, MRB_ARGS_REQ(1));
    mrb_define_method(mrb, type, "==", number_equal, MRB_ARGS_REQ(1));
    mrb_define_method(mrb, type, "===", number_equal, MRB_ARGS_REQ(1));
    mrb_define_alias(mrb, type, "modulo", "%");
  }
  define_operator<"&", bitwise<std::bit_and<>, mrb_bint_and>>(mrb, integer);
  define_operator<"|", bitwise<std::bit_or<>, mrb_bint_or>>(mrb, integer);
  define_operator<"^", bitwise<std::bit_xor<>, mrb_bint_xor>>(mrb, integer);
  mrb_define_method(mrb, integer, "<<", integer_shift<1>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, integer, ">>", integer_shift<-1>, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, mrb_class_get(mrb, "Numeric"), "__coerced", numeric_coerced,
                    MRB_ARGS_REQ(2));
}

}  // namespace gmr::ruby
