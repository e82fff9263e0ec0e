// The methods of Integer and Float that games call in their inner loops, or that Ruby cannot say.
#include <mruby.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "ruby/stdlib/parts.hpp"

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

}  // namespace

void open_numeric(mrb_state* mrb) {
  mrb_define_method(mrb, mrb->integer_class, "even?", integer_even, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "odd?", integer_odd, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "bit_length", integer_bit_length, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "abs", float_abs, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "-@", float_negate, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "next_float", float_next, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "prev_float", float_previous, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
