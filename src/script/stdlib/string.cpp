// Sends to stdlib/ruby the calls that mruby's String gets wrong: those with a Regexp, and those
// that it would answer byte by byte.
#include <mruby.h>
#include <oniguruma.h>

#include <algorithm>
#include <array>

#include "base/utf8.hpp"
#include "script/stdlib/divert.hpp"
#include "script/stdlib/parts.hpp"
#include "script/stdlib/regexp.hpp"

namespace gmr::ruby {
namespace {

bool is_ascii(std::string_view bytes) {
  return std::none_of(bytes.begin(), bytes.end(), [](char byte) { return byte & 0x80; });
}

bool is_wide(mrb_value value) {
  return mrb_string_p(value) && !is_ascii(bytes_of(value)) && is_utf8(bytes_of(value));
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
  return mrb_bool_value(is_utf8(bytes_of(self)));
}

mrb_value string_ascii_only(mrb_state* /*mrb*/, mrb_value self) {
  return mrb_bool_value(is_ascii(bytes_of(self)));
}

}  // namespace

void open_string(mrb_state* mrb) {
  RClass* string = mrb->string_class;
  divert(mrb, string, {"[]", "slice", "[]=", "index", "rindex", "split", "start_with?"},
         given_regexp, "__with_regexp");
  divert(mrb, string,
         {"upcase", "upcase!", "downcase", "downcase!", "capitalize", "capitalize!", "swapcase",
          "swapcase!", "casecmp?", "tr", "tr!", "tr_s", "tr_s!", "delete_prefix", "delete_suffix"},
         any_wide, "__by_character");
  divert(mrb, string, {"count", "delete", "delete!", "squeeze", "squeeze!"}, wide_or_several,
         "__by_character");
  mrb_define_method(mrb, string, "__in_case", string_in_case, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, string, "valid_encoding?", string_valid_encoding, MRB_ARGS_NONE());
  mrb_define_method(mrb, string, "ascii_only?", string_ascii_only, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
