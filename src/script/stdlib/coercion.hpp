// Ruby's implicit conversions: to_int, to_str, to_ary and to_hash. Each may run a game's code, so
// no pointer into a String, an Array or the VM's stack is good after one.
#pragma once

#include <mruby.h>

#include <optional>

namespace gmr::ruby {

// Nothing if the value has no such method, and its `respond_to_missing?` claims none.
std::optional<mrb_value> call_if_defined(mrb_state* mrb, mrb_value value, const char* method);

// These give nil for a value that does not convert.
mrb_value try_to_integer(mrb_state* mrb, mrb_value value);
mrb_value try_to_string(mrb_state* mrb, mrb_value value);
mrb_value try_to_array(mrb_state* mrb, mrb_value value);
mrb_value try_to_hash(mrb_state* mrb, mrb_value value);

// These raise TypeError instead.
mrb_value coerce_to_integer(mrb_state* mrb, mrb_value value);
mrb_value coerce_to_string(mrb_state* mrb, mrb_value value);
// Also raises RangeError for a big integer.
mrb_int coerce_to_index(mrb_state* mrb, mrb_value value);
// Takes any Numeric.
double coerce_to_float(mrb_state* mrb, mrb_value value);

// Kernel#Integer and Kernel#Float, which also read Strings.
mrb_value explicit_integer(mrb_state* mrb, mrb_value value);
double explicit_float(mrb_state* mrb, mrb_value value);

// Raises ArgumentError for two values that have no order.
[[noreturn]] void fail_comparison(mrb_state* mrb, mrb_value a, mrb_value b);
// -1, 0 or 1 for what `a <=> b` or a block gave.
int sign_of_order(mrb_state* mrb, mrb_value order, mrb_value a, mrb_value b);

}  // namespace gmr::ruby
