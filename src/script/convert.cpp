#include "script/convert.hpp"

#include <mruby/hash.h>
#include <mruby/numeric.h>
#include <mruby/string.h>

#include <cstring>

#include "base/utf8.hpp"

namespace gmr::ruby {

std::string describe(mrb_state* mrb, mrb_value value) {
  constexpr std::size_t longest = 60;
  const bool small_array = mrb_array_p(value) && RARRAY_LEN(value) <= 6;
  if (!mrb_immediate_p(value) && !mrb_bigint_p(value) && !mrb_string_p(value) && !small_array) {
    return text("an instance of ", short_name(mrb, mrb_obj_class(mrb, value)));
  }
  const std::string_view shown = from_ruby<std::string_view>(mrb, mrb_inspect(mrb, value));
  if (shown.size() <= longest) return std::string(shown);
  std::size_t cut = longest;
  while (cut > 0 && is_continuation_byte(shown[cut])) --cut;
  return text(shown.substr(0, cut), "...");
}

void fail_type(mrb_state* mrb, mrb_value value, std::string_view wanted) {
  fail(Fault::type, "expected ", wanted, ", got ", describe(mrb, value));
}

ScriptValue Convert<ScriptValue>::from(mrb_state* mrb, mrb_value value) {
  ScriptValue kept;
  if (mrb_nil_p(value)) return kept;
  static_assert(sizeof value.value == sizeof kept.bits[0] && MRB_TT_FALSE == 0);
  std::memcpy(kept.bits.data(), &value.value, sizeof value.value);
  kept.bits[1] = value.tt;
  if (!mrb_immediate_p(value)) {
    kept.identity = mrb_ptr(value);
    Vm::of(mrb).heap().keep(mrb_ptr(value));
  }
  return kept;
}

mrb_value Convert<ScriptValue>::to(mrb_state* mrb, const ScriptValue& value) {
  mrb_value result;
  std::memcpy(&result.value, value.bits.data(), sizeof result.value);
  result.tt = static_cast<mrb_vtype>(value.bits[1]);
  mrb_gc_protect(mrb, result);
  return result;
}

std::string integer_text(mrb_state* mrb, mrb_value integer) {
  return from_ruby<std::string>(mrb, mrb_integer_to_str(mrb, integer, 10));
}

mrb_value integer_from_text(mrb_state* mrb, std::string_view digits) {
  return mrb_str_to_integer(mrb, to_ruby(mrb, digits), 10, true);
}

double Convert<double>::from_other(mrb_state* mrb, mrb_value value) {
  if (mrb_bigint_p(value)) {
    const double number = mrb_as_float(mrb, value);
    if (!std::isfinite(number))
      fail(Fault::range, describe(mrb, value), " is too large for a Float");
    return number;
  }
  if (!mrb_float_p(value)) fail_type(mrb, value, "a number");
  fail(Fault::argument, "expected a finite number, got ", describe(mrb, value));
}

std::int64_t integer_from(mrb_state* mrb, mrb_value value, std::int64_t low, std::int64_t high) {
  if (mrb_integer_p(value)) {
    if (mrb_integer(value) >= low && mrb_integer(value) <= high) return mrb_integer(value);
  } else if (!mrb_bigint_p(value)) {
    const double whole = std::floor(from_ruby<double>(mrb, value));
    if (whole >= static_cast<double>(low) && whole < static_cast<double>(high) + 1) {
      return static_cast<std::int64_t>(whole);
    }
  }
  fail(Fault::range, describe(mrb, value), " is outside the limits, ", low, " to ", high);
}

std::string_view Convert<std::string_view>::from(mrb_state* mrb, mrb_value value) {
  if (!mrb_string_p(value)) fail_type(mrb, value, "a String");
  return {RSTRING_PTR(value), static_cast<std::size_t>(RSTRING_LEN(value))};
}

mrb_value Convert<std::string_view>::to(mrb_state* mrb, std::string_view value) {
  return mrb_str_new(mrb, value.data(), static_cast<mrb_int>(value.size()));
}

Symbol Convert<Symbol>::from(mrb_state* mrb, mrb_value value) {
  return {mrb_symbol_p(value) ? mrb_symbol(value) : Vm::of(mrb).symbol(name_from(mrb, value))};
}

std::string_view name_from(mrb_state* mrb, mrb_value value) {
  if (mrb_string_p(value)) return from_ruby<std::string_view>(mrb, value);
  if (!mrb_symbol_p(value)) fail_type(mrb, value, "a Symbol");
  mrb_int length = 0;
  const char* name = mrb_sym_name_len(mrb, mrb_symbol(value), &length);
  return {name, static_cast<std::size_t>(length)};
}

Block Convert<Block>::from(mrb_state* mrb, mrb_value value) {
  if (mrb_nil_p(value)) fail(Fault::argument, "a block is needed");
  if (!mrb_proc_p(value)) fail_type(mrb, value, "a Proc");
  return {from_ruby<ScriptValue>(mrb, value)};
}

HashBuilder::HashBuilder(mrb_state* mrb) : mrb_(mrb), hash_(mrb_hash_new(mrb)) {}

HashBuilder& HashBuilder::put(std::string_view key, mrb_value value) {
  mrb_hash_set(mrb_, hash_, mrb_symbol_value(Vm::of(mrb_).symbol(key)), value);
  return *this;
}

}  // namespace gmr::ruby
