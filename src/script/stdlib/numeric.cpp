// The methods of Integer and Float that games call in their inner loops, or that Ruby cannot say.
#include <mruby.h>
#include <mruby/class.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

mrb_value integer_even(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(mrb_integer(self) % 2 == 0);
}

mrb_value integer_odd(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(mrb_integer(self) % 2 != 0);
}

mrb_value integer_bit_length(mrb_state* mrb, mrb_value self) {
  const mrb_int n = mrb_integer(self);
  return mrb_int_value(mrb, 64 - std::countl_zero(static_cast<std::uint64_t>(n < 0 ? ~n : n)));
}

mrb_value float_abs(mrb_state* mrb, mrb_value self) {
  return mrb_float_value(mrb, std::fabs(mrb_float(self)));
}

mrb_value float_negate(mrb_state* mrb, mrb_value self) {
  return mrb_float_value(mrb, -mrb_float(self));
}

mrb_value float_next(mrb_state* mrb, mrb_value self) {
  return mrb_float_value(mrb, std::nextafter(mrb_float(self), HUGE_VAL));
}

mrb_value float_previous(mrb_state* mrb, mrb_value self) {
  return mrb_float_value(mrb, std::nextafter(mrb_float(self), -HUGE_VAL));
}

double whole_round(double x) { return std::round(x); }
double whole_floor(double x) { return std::floor(x); }
double whole_ceil(double x) { return std::ceil(x); }
double whole_truncate(double x) { return std::trunc(x); }

// With digits or `half:` the work is done in stdlib/ruby.
template <double (*Whole)(double)>
mrb_value float_to_whole(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) > 0 || mrb_keywords_given_p(mrb)) {
    return call_instead(mrb, self, mrb_intern_lit(mrb, "__rounded"), mrb->c->ci->mid);
  }
  const double whole = Whole(mrb_float(self));
  if (whole >= -0x1p63 && whole < 0x1p63) return mrb_int_value(mrb, static_cast<mrb_int>(whole));
  mrb_raisef(mrb, std::isfinite(whole) ? E_RANGE_ERROR : E_FLOATDOMAIN_ERROR,
             std::isfinite(whole) ? "%v is too large for an Integer" : "%v", self);
  return self;
}

template <double (*Whole)(double)>
void define_rounding(mrb_state* mrb, const char* name) {
  mrb_define_method(mrb, mrb->float_class, name, float_to_whole<Whole>, MRB_ARGS_OPT(1));
}

// The VM does arithmetic on two numbers by itself, so these methods are seldom called.
bool operand_coerces(mrb_state* mrb, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return arguments.size() == 1 && !mrb_immediate_p(arguments[0]) &&
         mrb_respond_to(mrb, arguments[0], mrb_intern_lit(mrb, "coerce"));
}

bool given_keywords(mrb_state* mrb, mrb_value /*self*/, std::span<const mrb_value> /*arguments*/) {
  return mrb_keywords_given_p(mrb);
}

}  // namespace

void open_numeric(mrb_state* mrb) {
  divert(mrb, mrb->integer_class, {"+", "-", "*", "/"}, operand_coerces, "__coerced");
  divert(mrb, mrb->float_class, {"+", "-", "*", "/"}, operand_coerces, "__coerced");
  divert(mrb, mrb->kernel_module, {"Integer", "Float"}, given_keywords, "__convert");
  define_rounding<whole_round>(mrb, "round");
  define_rounding<whole_floor>(mrb, "floor");
  define_rounding<whole_ceil>(mrb, "ceil");
  define_rounding<whole_truncate>(mrb, "truncate");
  mrb_define_method(mrb, mrb->integer_class, "even?", integer_even, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "odd?", integer_odd, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "bit_length", integer_bit_length, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "abs", float_abs, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "-@", float_negate, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "next_float", float_next, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "prev_float", float_previous, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
