// Integers and Floats. Each does the usual case as stdlib/arithmetic.cpp would, and exits for the
// rest.
#include <cmath>

#include "script/jit/helpers.hpp"
#include "script/jit/translator.hpp"

namespace gmr::jit {
namespace {

bool is_comparison(Builtin operation) {
  return operation >= Builtin::equal && operation <= Builtin::greater_equal;
}

Test comparison(Builtin operation, Operand a, Operand b) {
  switch (operation) {
    case Builtin::less: return {Condition::less, a, b};
    case Builtin::less_equal: return {Condition::less_equal, a, b};
    case Builtin::greater: return {Condition::less, b, a};
    case Builtin::greater_equal: return {Condition::less_equal, b, a};
    default: return {Condition::equal, a, b};
  }
}

double sine(double x) { return std::sin(x); }
double cosine(double x) { return std::cos(x); }
double tangent(double x) { return std::tan(x); }
double arc_tangent(double x) { return std::atan(x); }
double exponential(double x) { return std::exp(x); }
double nearest_whole(double x) { return std::round(x); }
double angle_of(double y, double x) { return std::atan2(y, x); }
double hypotenuse(double x, double y) { return std::hypot(x, y); }
double power_of(double x, double y) { return std::pow(x, y); }

}  // namespace

Operand Translator::as_float(const Value& number) {
  return is(number, MRB_TT_FLOAT) ? number.bits : out_.unary(Op::to_float, number.bits);
}

// Both are numbers. An Integer meets a Float as a Float, as it does in the interpreter's
// instructions.
std::optional<Value> Translator::arithmetic(Builtin operation, const Value& a, const Value& b) {
  const bool are_integers = is(a, MRB_TT_INTEGER) && is(b, MRB_TT_INTEGER);
  const Operand x = are_integers ? a.bits : as_float(a);
  const Operand y = are_integers ? b.bits : as_float(b);
  if (is_comparison(operation)) return boolean(comparison(operation, x, y));
  if (operation == Builtin::order) {
    if (feedback().missed) return std::nullopt;
    if (!are_integers) {
      for (const Operand number : {x, y}) check_usual({Condition::equal, number, number});
    }
    const Operand above = out_.compare({Condition::less, y, x});
    return integer(out_.binary(Op::subtract, above, out_.compare({Condition::less, x, y})));
  }
  return are_integers ? integer_arithmetic(operation, x, y) : float_arithmetic(operation, x, y);
}

std::optional<Value> Translator::integer_arithmetic(Builtin operation, Operand a, Operand b) {
  if (operation == Builtin::bit_and) return integer(out_.binary(Op::bit_and, a, b));
  if (operation == Builtin::bit_or) return integer(out_.binary(Op::bit_or, a, b));
  if (operation == Builtin::bit_xor) return integer(out_.binary(Op::bit_xor, a, b));
  if (feedback().missed) return std::nullopt;
  const auto checked = [&](Op op, Operand other) {
    return integer(out_.checked(op, a, other, exit_for({Reason::miss})));
  };
  switch (operation) {
    case Builtin::add: return checked(Op::add_or_exit, b);
    case Builtin::subtract: return checked(Op::subtract_or_exit, b);
    case Builtin::multiply: return checked(Op::multiply_or_exit, b);
    case Builtin::power:
      return b == out_.constant(2) ? std::optional(checked(Op::multiply_or_exit, a)) : std::nullopt;
    case Builtin::divide:
    case Builtin::modulo: return integer_division(operation, a, b);
    case Builtin::shift_left:
    case Builtin::shift_right: {
      check_usual({Condition::below_unsigned, b, out_.constant(64)});
      if (operation == Builtin::shift_right) return integer(out_.binary(Op::shift_right, a, b));
      const Operand shifted = out_.binary(Op::shift_left, a, b);
      check_usual({Condition::equal, out_.binary(Op::shift_right, shifted, b), a});
      return integer(shifted);
    }
    default: return std::nullopt;
  }
}

// Ruby rounds a quotient down, and the processor towards zero.
std::optional<Value> Translator::integer_division(Builtin operation, Operand a, Operand b) {
  const bool divides = operation == Builtin::divide;
  if (out_.is_constant(b)) {
    const std::int64_t divisor = out_.value_of(b);
    if (divisor <= 0) return std::nullopt;
    if (std::has_single_bit(static_cast<std::uint64_t>(divisor))) {
      const Operand places = out_.constant(std::countr_zero(static_cast<std::uint64_t>(divisor)));
      return integer(divides ? out_.binary(Op::shift_right, a, places)
                             : out_.binary(Op::bit_and, a, out_.constant(divisor - 1)));
    }
  }
  check_usual({Condition::less, out_.constant(0), b});
  const Operand last_bit = out_.constant(63);
  if (divides) {
    // For a negative number, ~(~a / b).
    const Operand sign = out_.binary(Op::shift_right, a, last_bit);
    return integer(out_.binary(
        Op::bit_xor, out_.binary(Op::divide, out_.binary(Op::bit_xor, a, sign), b), sign));
  }
  const Operand rest = out_.binary(Op::remainder, a, b);
  return integer(out_.binary(
      Op::add, rest, out_.binary(Op::bit_and, out_.binary(Op::shift_right, rest, last_bit), b)));
}

std::optional<Value> Translator::float_arithmetic(Builtin operation, Operand a, Operand b) {
  const Test is_not_zero = !Test{Condition::equal, b, out_.float_constant(0)};
  switch (operation) {
    case Builtin::add: return real(out_.binary(Op::add, a, b));
    case Builtin::subtract: return real(out_.binary(Op::subtract, a, b));
    case Builtin::multiply: return real(out_.binary(Op::multiply, a, b));
    case Builtin::power: return real(out_.call<power_of>(a, b));
    case Builtin::divide:
      // Processors differ in the NaN that they make of 0 / 0.
      if (feedback().missed) return real(out_.call<helpers::float_quotient>(a, b));
      check_usual(is_not_zero);
      return real(out_.binary(Op::divide, a, b));
    case Builtin::modulo:
      if (feedback().missed) return std::nullopt;
      check_usual(is_not_zero);
      return real(out_.call<helpers::float_modulo>(a, b));
    default: return std::nullopt;
  }
}

std::optional<Value> Translator::unary_number(Builtin operation, const Value& number) {
  const Operand x = number.bits;
  const bool rounds = operation >= Builtin::to_integer && operation <= Builtin::round;
  if (operation == Builtin::to_float) return real(as_float(number));
  if (is(number, MRB_TT_INTEGER)) {
    if (rounds) return number;
    if (operation == Builtin::is_even || operation == Builtin::is_odd) {
      return boolean(
          Test{Condition::shares_bits, x, out_.constant(1), operation == Builtin::is_odd});
    }
    if (operation == Builtin::negate)
      return integer_arithmetic(Builtin::subtract, out_.constant(0), x);
    if (operation != Builtin::absolute) return std::nullopt;
    const Operand sign = out_.binary(Op::shift_right, x, out_.constant(63));
    return integer_arithmetic(Builtin::subtract, out_.binary(Op::bit_xor, x, sign), sign);
  }
  if (operation == Builtin::negate) return real(out_.unary(Op::negate, x));
  if (operation == Builtin::absolute) return real(out_.unary(Op::absolute, x));
  if (operation == Builtin::is_nan) return boolean(!Test{Condition::equal, x, x});
  if (!rounds || feedback().missed) return std::nullopt;

  check_usual({Condition::less, out_.unary(Op::absolute, x), out_.float_constant(9e18)});
  const Operand whole =
      out_.unary(Op::truncate, operation == Builtin::round ? out_.call<nearest_whole>(x) : x);
  const Operand back = out_.unary(Op::to_float, whole);
  if (operation == Builtin::floor)
    return integer(out_.binary(Op::subtract, whole, out_.compare({Condition::less, x, back})));
  if (operation == Builtin::ceil)
    return integer(out_.binary(Op::add, whole, out_.compare({Condition::less, back, x})));
  return integer(whole);
}

std::optional<Value> Translator::maths_function(Builtin operation,
                                                std::span<const Value> arguments) {
  if (arguments.size() != (operation >= Builtin::atan2 ? 2 : 1)) return std::nullopt;
  const Operand x = as_float(arguments[0]);
  switch (operation) {
    case Builtin::as_index:
      return is(arguments[0], MRB_TT_INTEGER) ? std::optional(arguments[0]) : std::nullopt;
    case Builtin::sqrt:
      if (feedback().missed) return std::nullopt;
      check_usual({Condition::less_equal, out_.float_constant(0), x});
      return real(out_.unary(Op::square_root, x));
    case Builtin::sin: return real(out_.call<sine>(x));
    case Builtin::cos: return real(out_.call<cosine>(x));
    case Builtin::tan: return real(out_.call<tangent>(x));
    case Builtin::atan: return real(out_.call<arc_tangent>(x));
    case Builtin::exp: return real(out_.call<exponential>(x));
    case Builtin::atan2: return real(out_.call<angle_of>(x, as_float(arguments[1])));
    default: return real(out_.call<hypotenuse>(x, as_float(arguments[1])));
  }
}

bool Translator::number_builtin(Call& call, Builtin builtin) {
  const Value& self = call.receiver;
  const std::vector<Value>& arguments = call.arguments;
  if (builtin == Builtin::equal && arguments.size() == 1 && is_number(self) &&
      tag_of(arguments[0]) && !is_number(arguments[0])) {
    return !is(arguments[0], MRB_TT_OBJECT) && !is(arguments[0], MRB_TT_BIGINT) &&
           give(boolean(false));
  }
  for (const Value& argument : arguments) {
    if (!is_number(argument)) return false;
  }
  std::optional<Value> result;
  if (builtin >= Builtin::as_index) {
    result = maths_function(builtin, arguments);
  } else if (!is_number(self) || arguments.size() != (builtin >= Builtin::negate ? 0 : 1)) {
    return false;
  } else if (arguments.empty()) {
    result = unary_number(builtin, self);
  } else {
    // The methods compare an Integer with a Float exactly, which for a small one is no different.
    if ((is_comparison(builtin) || builtin == Builtin::order) && self.tag != arguments[0].tag) {
      if (feedback().missed) return false;
      constexpr std::int64_t exact = std::int64_t{1} << 53;
      const Operand whole = is(self, MRB_TT_INTEGER) ? self.bits : arguments[0].bits;
      check_usual({Condition::below_unsigned, out_.binary(Op::add, whole, out_.constant(exact)),
                   out_.constant(2 * exact)});
    }
    result = arithmetic(builtin, self, arguments[0]);
  }
  return result && give(*result);
}

}  // namespace gmr::jit
