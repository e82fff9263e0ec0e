// Regexp, on Oniguruma. ruby/regexp.rb has the rest of its methods.
#include "script/stdlib/regexp.hpp"

#include <mruby/array.h>
#include <mruby/class.h>
#include <mruby/data.h>
#include <oniguruma.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <string>
#include <vector>

#include "base/utf8.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

// A search that has gone back this often has taken some tenths of a second, and will not end.
constexpr unsigned long retry_limit = 30'000'000;
constexpr unsigned pending_choice_limit = 4'000'000;
constexpr unsigned nesting_limit = 200;

// Ruby's IGNORECASE, EXTENDED and MULTILINE have the values of Oniguruma's.
constexpr OnigOptionType ruby_options =
    ONIG_OPTION_IGNORECASE | ONIG_OPTION_EXTEND | ONIG_OPTION_MULTILINE;
constexpr OnigOptionType ascii_classes =
    ONIG_OPTION_WORD_IS_ASCII | ONIG_OPTION_DIGIT_IS_ASCII | ONIG_OPTION_SPACE_IS_ASCII;

void free_pattern(mrb_state* /*mrb*/, void* pattern) { onig_free(static_cast<OnigRegex>(pattern)); }

constexpr mrb_data_type pattern_type{"Regexp", &free_pattern, nullptr};

OnigRegex pattern_of(mrb_state* mrb, mrb_value regexp) {
  return static_cast<OnigRegex>(mrb_data_get_ptr(mrb, regexp, &pattern_type));
}

const OnigUChar* onig_bytes(const char* bytes) { return reinterpret_cast<const OnigUChar*>(bytes); }

bool start_oniguruma() {
  OnigEncoding encoding = ONIG_ENCODING_UTF8;
  onig_initialize(&encoding, 1);
  onig_set_retry_limit_in_match(retry_limit);
  onig_set_retry_limit_in_search(retry_limit);
  onig_set_subexp_call_limit_in_search(retry_limit);
  onig_set_match_stack_limit_size(pending_choice_limit);
  onig_set_parse_depth_limit(nesting_limit);
  return true;
}

void raise_onig_error(mrb_state* mrb, int code, OnigErrorInfo* info, mrb_value source) {
  std::array<OnigUChar, ONIG_MAX_ERROR_MESSAGE_LEN> message{};
  onig_error_code_to_str(message.data(), code, info);
  mrb_raisef(mrb, mrb_exc_get(mrb, "RegexpError"), "%s: /%v/", message.data(), source);
}

// Oniguruma spells \u{1F600} as \x{1F600}.
std::string in_onig_syntax(std::string_view source) {
  std::string text(source);
  for (std::size_t i = 0; i + 2 < text.size(); ++i) {
    if (text[i] != '\\') continue;
    if (text[++i] == 'u' && text[i + 1] == '{') text[i] = 'x';
  }
  return text;
}

mrb_value regexp_compile(mrb_state* mrb, mrb_value self) {
  [[maybe_unused]] static const bool started = start_oniguruma();
  mrb_value source;
  mrb_int options = 0;
  mrb_get_args(mrb, "Si", &source, &options);
  if (DATA_PTR(self) != nullptr) mrb_raise(mrb, E_TYPE_ERROR, "already initialized regexp");
  if (!is_utf8(bytes_of(source))) {
    mrb_raisef(mrb, mrb_exc_get(mrb, "RegexpError"), "invalid UTF-8 in the pattern %!v", source);
  }
  mrb_check_c_stack(mrb);
  const std::string text = in_onig_syntax(bytes_of(source));
  OnigRegex pattern = nullptr;
  OnigErrorInfo info{};
  const int code =
      onig_new(&pattern, onig_bytes(text.data()), onig_bytes(text.data() + text.size()),
               (static_cast<OnigOptionType>(options) & ruby_options) | ascii_classes,
               ONIG_ENCODING_UTF8, ONIG_SYNTAX_RUBY, &info);
  if (code != ONIG_NORMAL) raise_onig_error(mrb, code, &info, source);
  mrb_data_init(self, pattern, &pattern_type);
  return self;
}

// Whether there is a match. `region` may be null.
bool run(mrb_state* mrb, mrb_value regexp, mrb_value subject, mrb_int from, OnigRegion* region,
         bool backwards = false) {
  const OnigUChar* begin = onig_bytes(RSTRING_PTR(subject));
  const OnigUChar* end = begin + RSTRING_LEN(subject);
  OnigRegex pattern = pattern_of(mrb, regexp);
  const auto search_until = [&](volatile int* stop) {
    onig_set_stop_flag(stop);
    if (!backwards) {
      return onig_search(pattern, begin, end, begin + from, end, region, ONIG_OPTION_NONE);
    }
    // Oniguruma's own backward search does not let a match reach past where it starts.
    for (mrb_int at = from; at >= 0; --at) {
      if (begin + at < end && is_continuation_byte(static_cast<char>(begin[at]))) continue;
      const int found = onig_match(pattern, begin, end, begin + at, region, ONIG_OPTION_NONE);
      if (found != ONIG_MISMATCH) return found;
      if (stop != nullptr && __atomic_load_n(stop, __ATOMIC_RELAXED) != 0) return ONIG_ABORT;
    }
    return ONIG_MISMATCH;
  };
  int code = search_until(&mrb->interrupt_requested);
  if (code == ONIG_ABORT) {
    // The watchdog raises here. The profiler does not, and must not stop the search again.
    __atomic_store_n(&mrb->interrupt_requested, 0, __ATOMIC_RELAXED);
    mrb->on_interrupt(mrb);
    code = search_until(nullptr);
  }
  if (code < ONIG_MISMATCH) {
    RClass* timeout = mrb_class_get_under(mrb, mrb_class_get(mrb, "Regexp"), "TimeoutError");
    mrb_raisef(mrb, timeout, "%!v is past the limit on backtracking for this text", regexp);
  }
  return code != ONIG_MISMATCH;
}

// A String that Oniguruma can safely read, or nil for nil.
mrb_value checked_subject(mrb_state* mrb, mrb_value value) {
  if (mrb_nil_p(value)) return value;
  const mrb_value text =
      mrb_symbol_p(value) ? mrb_sym_str(mrb, mrb_symbol(value)) : coerce_to_string(mrb, value);
  if (RSTRING_LEN(text) > INT_MAX || (!is_ascii(text) && !is_utf8(bytes_of(text)))) {
    mrb_raise(mrb, E_ARGUMENT_ERROR, "invalid byte sequence in UTF-8");
  }
  return text;
}

// Where a character is, counted from the end if negative. Below zero if there is no such place.
mrb_int byte_position(mrb_value subject, mrb_int characters) {
  const std::string_view bytes = bytes_of(subject);
  const auto size = static_cast<mrb_int>(bytes.size());
  if (characters < -size || characters > size) return -1;
  if (is_ascii(subject)) return characters < 0 ? size + characters : characters;
  const mrb_int step = characters < 0 ? -1 : 1;
  mrb_int at = characters < 0 ? size : 0;
  while (characters != 0) {
    at += step;
    if (at < 0 || at > size) return -1;
    if (at == size || !is_continuation_byte(bytes[static_cast<std::size_t>(at)]))
      characters -= step;
  }
  return at;
}

mrb_value match(mrb_state* mrb, mrb_value regexp, mrb_value value, mrb_int characters,
                bool backwards = false) {
  mrb_value subject = checked_subject(mrb, value);
  const mrb_int from = mrb_nil_p(subject) ? -1 : byte_position(subject, characters);
  if (from < 0) return remember_match(mrb, mrb_nil_value());
  if (!mrb_frozen_p(mrb_str_ptr(subject))) subject = mrb_obj_freeze(mrb, mrb_str_dup(mrb, subject));
  return remember_match(mrb, search(mrb, regexp, subject, from, backwards));
}

template <bool Backwards>
mrb_value regexp_match(mrb_state* mrb, mrb_value self) {
  mrb_value subject;
  mrb_value position = mrb_fixnum_value(0);
  mrb_get_args(mrb, "o|o", &subject, &position);
  return match(mrb, self, subject, coerce_to_index(mrb, position), Backwards);
}

mrb_value regexp_matches(mrb_state* mrb, mrb_value self) {
  mrb_value value;
  mrb_value position = mrb_fixnum_value(0);
  mrb_get_args(mrb, "o|o", &value, &position);
  const mrb_int characters = coerce_to_index(mrb, position);
  const mrb_value subject = checked_subject(mrb, value);
  const mrb_int from = mrb_nil_p(subject) ? -1 : byte_position(subject, characters);
  return mrb_bool_value(from >= 0 && run(mrb, self, subject, from, nullptr));
}

mrb_value regexp_position(mrb_state* mrb, mrb_value self) {
  const mrb_value found = match(mrb, self, mrb_get_arg1(mrb), 0);
  return mrb_nil_p(found) ? found : mrb_int_value(mrb, match_position(mrb, found));
}

mrb_value regexp_case_equal(mrb_state* mrb, mrb_value self) {
  const mrb_value value = mrb_get_arg1(mrb);
  return mrb_bool_value(
      mrb_test(match(mrb, self, mrb_symbol_p(value) ? value : try_to_string(mrb, value), 0)));
}

// For each group, its name or nil.
mrb_value regexp_group_names(mrb_state* mrb, mrb_value self) {
  OnigRegex pattern = pattern_of(mrb, self);
  std::vector<std::string_view> names(static_cast<std::size_t>(onig_number_of_captures(pattern)));
  const auto collect = [](const OnigUChar* name, const OnigUChar* end, int count, int* groups,
                          OnigRegex /*pattern*/, void* list) {
    for (const int group : std::span(groups, static_cast<std::size_t>(count))) {
      static_cast<std::string_view*>(list)[group - 1] = {reinterpret_cast<const char*>(name),
                                                         reinterpret_cast<const char*>(end)};
    }
    return 0;
  };
  onig_foreach_name(pattern, collect, names.data());
  const mrb_value list = mrb_ary_new(mrb);
  for (const std::string_view name : names) {
    mrb_ary_push(mrb, list, name.empty() ? mrb_nil_value() : string_from(mrb, name));
  }
  return list;
}

mrb_value regexp_escape(mrb_state* mrb, mrb_value /*self*/) {
  constexpr std::string_view special = "[]{}()|-*.\\?+^$# \t\n\r\f\v";
  constexpr std::string_view written = "[]{}()|-*.\\?+^$# tnrfv";
  const mrb_value value = mrb_get_arg1(mrb);
  const mrb_value text =
      mrb_symbol_p(value) ? mrb_sym_str(mrb, mrb_symbol(value)) : coerce_to_string(mrb, value);
  const mrb_value escaped = mrb_str_new_capa(mrb, RSTRING_LEN(text));
  for (const char& byte : bytes_of(text)) {
    const std::size_t index = special.find(byte);
    if (index != std::string_view::npos) mrb_str_cat_lit(mrb, escaped, "\\");
    mrb_str_cat(mrb, escaped, index == std::string_view::npos ? &byte : &written[index], 1);
  }
  return escaped;
}

}  // namespace

bool is_regexp(mrb_value value) { return mrb_data_p(value) && DATA_TYPE(value) == &pattern_type; }

mrb_value search(mrb_state* mrb, mrb_value regexp, mrb_value subject, mrb_int from,
                 bool backwards) {
  const auto release = [](OnigRegion* region) { onig_region_free(region, 0); };
  OnigRegion region;
  onig_region_init(&region);
  const std::unique_ptr<OnigRegion, decltype(release)> cleanup(&region, release);
  if (!run(mrb, regexp, subject, from, &region, backwards)) return mrb_nil_value();
  const auto count = static_cast<std::size_t>(region.num_regs);
  return new_match(mrb, regexp, subject, {region.beg, count}, {region.end, count});
}

std::span<const int> groups_named(mrb_state* mrb, mrb_value regexp, std::string_view name) {
  int* groups = nullptr;
  const int count = onig_name_to_group_numbers(pattern_of(mrb, regexp), onig_bytes(name.data()),
                                               onig_bytes(name.data() + name.size()), &groups);
  return {groups, static_cast<std::size_t>(std::max(count, 0))};
}

void open_regexp(mrb_state* mrb) {
  RClass* regexp = mrb_define_class(mrb, "Regexp", mrb->object_class);
  MRB_SET_INSTANCE_TT(regexp, MRB_TT_CDATA);
  mrb_define_class_under(mrb, regexp, "TimeoutError", mrb_exc_get(mrb, "RegexpError"));
  mrb_define_class_method(mrb, regexp, "escape", regexp_escape, MRB_ARGS_REQ(1));
  mrb_define_class_method(mrb, regexp, "quote", regexp_escape, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, regexp, "match?", regexp_matches, MRB_ARGS_ARG(1, 1));
  mrb_define_method(mrb, regexp, "=~", regexp_position, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, regexp, "===", regexp_case_equal, MRB_ARGS_REQ(1));
  mrb_define_method(mrb, regexp, "__compile", regexp_compile, MRB_ARGS_REQ(2));
  mrb_define_method(mrb, regexp, "__match", regexp_match<false>, MRB_ARGS_ARG(1, 1));
  mrb_define_method(mrb, regexp, "__match_backwards", regexp_match<true>, MRB_ARGS_ARG(1, 1));
  mrb_define_method(mrb, regexp, "__group_names", regexp_group_names, MRB_ARGS_NONE());
}

}  // namespace gmr::ruby
