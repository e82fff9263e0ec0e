// Integers of either size. One that fits in 64 bits is never a big one, so an operation that gives
// a result has to go through these functions or mruby's mrb_bint_ ones.
#pragma once

#include <mruby.h>
#include <mruby/numeric.h>
#include <mruby/string.h>

#include <cstdint>

// mruby defines this for its own sources only.
#define MRB_USE_BIGINT
extern "C" {
#include <mruby/internal.h>
mrb_int mrb_bint_bit_length(mrb_value big);
mrb_value mrb_bint_hash(mrb_state* mrb, mrb_value big);
mrb_value mrb_int_pow(mrb_state* mrb, mrb_value base, mrb_value exponent);
}

namespace gmr::ruby {

inline bool is_integer(mrb_value value) { return mrb_integer_p(value) || mrb_bigint_p(value); }

inline bool is_negative(mrb_state* mrb, mrb_value integer) {
  return mrb_integer_p(integer) ? mrb_integer(integer) < 0
                                : mrb_bint_cmp(mrb, integer, mrb_fixnum_value(0)) < 0;
}

// Drops the fraction. Raises FloatDomainError for NaN and infinity.
inline mrb_value integer_of(mrb_state* mrb, double number) {
  if (number >= -0x1p63 && number < 0x1p63) return mrb_int_value(mrb, static_cast<mrb_int>(number));
  mrb_check_num_exact(mrb, number);
  return mrb_bint_new_float(mrb, number);
}

// In two's complement.
inline std::uint64_t low_64_bits(mrb_state* mrb, mrb_value integer) {
  if (mrb_integer_p(integer)) return static_cast<std::uint64_t>(mrb_integer(integer));
  const mrb_value low = mrb_bint_and(mrb, integer, mrb_bint_new_uint64(mrb, UINT64_MAX));
  return mrb_integer_p(low) ? low_64_bits(mrb, low) : mrb_bint_as_uint64(mrb, low);
}

}  // namespace gmr::ruby
