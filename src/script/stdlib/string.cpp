// Sends to stdlib/ruby the calls that mruby's String gets wrong: those with a Regexp, and those
// that it would answer byte by byte.
#include <mruby.h>
#include <oniguruma.h>

#include <algorithm>
#include <array>

#include "base/utf8.hpp"
#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"
#include "script/stdlib/regexp.hpp"

namespace gmr::ruby {
namespace {

bool is_wide(mrb_value value) {
  return mrb_string_p(value) && !is_ascii(value) && is_utf8(bytes_of(value));
}

bool given_regexp(mrb_state* /*mrb*/, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return std::any_of(arguments.begin(), arguments.end(), is_regexp);
}

bool any_wide(mrb_state* /*mrb*/, mrb_value self, std::span<const mrb_value> arguments) {
  return is_wide(self) || std::any_of(arguments.begin(), arguments.end(), is_wide);
}

bool wide_or_several(mrb_state* mrb, mrb_value self, std::span<const mrb_value> arguments) {
  return arguments.size() > 1 || any_wide(mrb, self, arguments);
}

bool wide_or_given_options(mrb_state* /*mrb*/, mrb_value self,
                           std::span<const mrb_value> arguments) {
  return !arguments.empty() || is_wide(self);
}

bool given_regexp_or_block(mrb_state* mrb, mrb_value self, std::span<const mrb_value> arguments) {
  return mrb_block_given_p(mrb) || given_regexp(mrb, self, arguments);
}

bool given_nil(mrb_state* /*mrb*/, mrb_value /*self*/, std::span<const mrb_value> arguments) {
  return arguments.size() == 1 && mrb_nil_p(arguments[0]);
}

// An Integer stands for a character.
mrb_value string_append(mrb_state* mrb, mrb_value self) {
  mrb_value given = mrb_get_arg1(mrb);
  mrb_check_frozen_value(mrb, self);
  if (mrb_float_p(given)) given = integer_of(mrb, mrb_float(given));
  if (!is_integer(given)) return mrb_str_cat_str(mrb, self, coerce_to_string(mrb, given));
  if (mrb_bigint_p(given) || mrb_integer(given) < 0 || mrb_integer(given) > 0x10FFFF) {
    mrb_raisef(mrb, E_RANGE_ERROR, "%v out of char range", given);
  }
  const std::string bytes = utf8_of(static_cast<std::uint32_t>(mrb_integer(given)));
  return mrb_str_cat(mrb, self, bytes.data(), bytes.size());
}

template <bool Start, bool End>
mrb_value string_strip(mrb_state* mrb, mrb_value self) {
  constexpr std::string_view blanks(" \t\n\v\f\r\0", 7);
  std::string_view bytes = bytes_of(self);
  if (End) bytes = bytes.substr(0, bytes.find_last_not_of(blanks) + 1);
  if (Start) bytes.remove_prefix(std::min(bytes.find_first_not_of(blanks), bytes.size()));
  return mrb_str_byte_subseq(mrb, self, bytes.data() - RSTRING_PTR(self),
                             static_cast<mrb_int>(bytes.size()));
}

// The first of the characters that Unicode matches with this one and that has the case asked for.
mrb_value string_in_case(mrb_state* mrb, mrb_value self) {
  mrb_bool upper = false;
  mrb_get_args(mrb, "b", &upper);
  if (RSTRING_LEN(self) == 0 || !is_utf8(bytes_of(self))) return self;
  OnigEncoding utf8 = ONIG_ENCODING_UTF8;
  const auto* begin = reinterpret_cast<const OnigUChar*>(RSTRING_PTR(self));
  const OnigUChar* end = begin + ONIGENC_MBC_ENC_LEN(utf8, begin);
  const auto has_case = [&](OnigCodePoint code) {
    return ONIGENC_IS_CODE_CTYPE(utf8, code, upper ? ONIGENC_CTYPE_UPPER : ONIGENC_CTYPE_LOWER) !=
           0;
  };
  if (has_case(ONIGENC_MBC_TO_CODE(utf8, begin, end))) return self;
  std::array<OnigCaseFoldCodeItem, ONIGENC_GET_CASE_FOLD_CODES_MAX_NUM> others{};
  const int count = ONIGENC_GET_CASE_FOLD_CODES_BY_STR(utf8, 0, begin, end, others.data());
  for (const OnigCaseFoldCodeItem& other :
       std::span(others).first(static_cast<std::size_t>(count))) {
    if (other.code_len != 1 || !has_case(other.code[0])) continue;
    std::array<OnigUChar, ONIGENC_CODE_TO_MBC_MAXLEN> bytes{};
    const int length = ONIGENC_CODE_TO_MBC(utf8, other.code[0], bytes.data());
    return mrb_str_new(mrb, reinterpret_cast<const char*>(bytes.data()), length);
  }
  return self;
}

mrb_value string_valid_encoding(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(is_ascii(self) || is_utf8(bytes_of(self)));
}

mrb_value string_ascii_only(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(is_ascii(self));
}

}  // namespace

void open_string(mrb_state* mrb) {
  RClass* string = mrb->string_class;
  divert(mrb, string, {"[]", "slice"}, given_regexp, "__with_regexp", "i");
  divert(mrb, string, {"[]="}, given_regexp, "__with_regexp", "i:s");
  divert(mrb, string, {"index", "rindex"}, given_regexp, "__with_regexp", "si");
  divert(mrb, string, {"start_with?"}, given_regexp, "__with_regexp", "s");
  divert(mrb, string, {"split"}, given_regexp_or_block, "__split", "si");
  divert(mrb, string,
         {"upcase", "upcase!", "downcase", "downcase!", "capitalize", "capitalize!", "swapcase",
          "swapcase!"},
         wide_or_given_options, "__by_character");
  divert(mrb, string, {"casecmp?", "tr", "tr!", "tr_s", "tr_s!"}, any_wide, "__by_character", "s");
  divert(mrb, string, {"count", "delete", "delete!", "squeeze", "squeeze!"}, wide_or_several,
         "__by_character", "s");
  divert(mrb, string, {"chomp", "chomp!"}, given_nil, "__chomp_nothing", "s");
  divert(mrb, string, {"initialize"}, given_keywords, "__initialize_with_options", "s");
  convert_arguments(mrb, string, {"+", "casecmp", "end_with?", "include?", "replace"}, "s");
  convert_arguments(mrb, string, {"byteindex", "byterindex"}, "si");
  convert_arguments(mrb, string, {"*", "byteslice", "to_i"}, "i");
  mrb_define_method(mrb, string, "<<", string_append, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, string, "strip", string_strip<true, true>, MRB_ARGS_NONE());
  mrb_define_method(mrb, string, "lstrip", string_strip<true, false>, MRB_ARGS_NONE());
  mrb_define_method(mrb, string, "rstrip", string_strip<false, true>, MRB_ARGS_NONE());
  mrb_define_method(mrb, string, "__in_case", string_in_case, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, string, "valid_encoding?", string_valid_encoding, MRB_ARGS_NONE());
  mrb_define_method(mrb, string, "ascii_only?", string_ascii_only, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
