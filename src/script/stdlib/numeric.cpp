// The methods of Integer and Float that games call in their inner loops, or that Ruby cannot say.
#include <mruby.h>
#include <mruby/class.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

template <unsigned LastBit>
mrb_value integer_ends_in(mrb_state* mrb, mrb_value self) {
  return mrb_bool_value((low_64_bits(mrb, self) & 1) == LastBit);
}

mrb_value integer_negate(mrb_state* mrb, mrb_value self) {
  return mrb_num_sub(mrb, mrb_fixnum_value(0), self);
}

mrb_value integer_abs(mrb_state* mrb, mrb_value self) {
  return is_negative(mrb, self) ? integer_negate(mrb, self) : self;
}

mrb_value integer_bit_length(mrb_state* mrb, mrb_value self) {
  const mrb_value n = is_negative(mrb, self) ? mrb_num_sub(mrb, mrb_fixnum_value(-1), self) : self;
  if (mrb_bigint_p(n)) return mrb_int_value(mrb, mrb_bint_bit_length(n));
  return mrb_int_value(mrb, 64 - std::countl_zero(static_cast<std::uint64_t>(mrb_integer(n))));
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
mrb_value number_to_whole(mrb_state* mrb, mrb_value self) {
  if (mrb_get_argc(mrb) > 0 || mrb_keywords_given_p(mrb)) {
    return call_instead(mrb, self, mrb_intern_lit(mrb, "__rounded"), mrb->c->ci->mid);
  }
  return mrb_float_p(self) ? integer_of(mrb, Whole(mrb_float(self))) : self;
}

template <double (*Whole)(double)>
void define_rounding(mrb_state* mrb, const char* name) {
  for (RClass* type : {mrb->integer_class, mrb->float_class}) {
    mrb_define_method(mrb, type, name, number_to_whole<Whole>, MRB_ARGS_OPT(1));
  }
}

// A Float as an Integer, and back, such that neighbouring Floats are neighbouring Integers.
mrb_value float_rank(mrb_state* /*mrb*/, mrb_value self) {
  const auto rank = std::bit_cast<mrb_int>(std::fabs(mrb_float(self)));
  return mrb_fixnum_value(mrb_float(self) < 0 ? -rank : rank);
}

mrb_value integer_ranked_float(mrb_state* mrb, mrb_value self) {
  const auto size = std::bit_cast<double>(mrb_as_int(mrb, integer_abs(mrb, self)));
  return mrb_float_value(mrb, is_negative(mrb, self) ? -size : size);
}

}  // namespace

void open_numeric(mrb_state* mrb) {
  divert(mrb, mrb->kernel_module, {"Integer", "Float"}, given_keywords, "__convert");
  define_rounding<whole_round>(mrb, "round");
  define_rounding<whole_floor>(mrb, "floor");
  define_rounding<whole_ceil>(mrb, "ceil");
  define_rounding<whole_truncate>(mrb, "truncate");
  mrb_define_method(mrb, mrb->integer_class, "even?", integer_ends_in<0>, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "odd?", integer_ends_in<1>, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "bit_length", integer_bit_length, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "-@", integer_negate, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "abs", integer_abs, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->integer_class, "__ranked_float", integer_ranked_float,
                    MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "__rank", float_rank, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "abs", float_abs, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "-@", float_negate, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "next_float", float_next, MRB_ARGS_NONE());
  mrb_define_method(mrb, mrb->float_class, "prev_float", float_previous, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
