// String#unpack and unpack1.
#include <mruby.h>
#include <mruby/array.h>

#include <algorithm>
#include <bit>

#include "base/utf8.hpp"
#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/bytes.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/pack_template.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

// Makes bytes of digits that hold six bits each.
struct SixBitDigits {
  std::string bytes;
  unsigned bits = 0;
  unsigned held = 0;

  void add(std::size_t digit) {
    bits = (bits & ((1U << held) - 1)) << 6 | static_cast<unsigned>(digit);
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
};

// Strictly, nothing but digits and the right padding may be there.
std::optional<std::string> from_base64(std::string_view text, bool strict) {
  SixBitDigits digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t digit = base64_digits.find(text[at]);
    if (digit != std::string_view::npos) {
      digits.add(digit);
    } else if (text[at] == '=' && (digits.held == 4 || digits.held == 2)) {
      const bool clean = (digits.bits & ((1U << digits.held) - 1)) == 0;
      if (strict && (!clean || text.substr(at) != (digits.held == 4 ? "==" : "="))) break;
      return digits.bytes;
    } else if (strict) {
      return std::nullopt;
    }
  }
  return strict && digits.held != 0 ? std::nullopt : std::optional(digits.bytes);
}

std::string from_uuencoded(std::string_view text) {
  std::string bytes;
  while (!text.empty() && text[0] > ' ' && text[0] < 'a') {
    const std::string_view line = text.substr(0, text.find('\n'));
    SixBitDigits digits;
    for (const char digit : line.substr(1)) digits.add(static_cast<std::size_t>(digit - ' ') & 63);
    digits.bytes.resize(static_cast<std::size_t>(line[0] - ' ') & 63);
    bytes += digits.bytes;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return bytes;
}

// From the first escape that is wrong, the rest is left as it is.
std::string from_quoted_printable(std::string_view text) {
  const auto hex = [](char digit) { return ISDIGIT(digit) ? digit - '0' : (digit & 7) + 9; };
  std::string bytes;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text[0] != '=') {
      bytes += text[0];
    } else if (text.starts_with("=\n") || text.starts_with("=\r\n")) {
      length = text.find('\n') + 1;
    } else if (text.size() > 2 && ISXDIGIT(text[1]) && ISXDIGIT(text[2])) {
      bytes += static_cast<char>(hex(text[1]) << 4 | hex(text[2]));
      length = 3;
    } else {
      break;
    }
    text.remove_prefix(length);
  }
  return bytes += text;
}

// It runs none of a game's code, so the bytes stay where they are.
class Unpacker {
 public:
  Unpacker(mrb_state* mrb, std::string_view bytes, std::size_t offset, mrb_value out)
      : mrb_(mrb), all_(bytes), rest_(bytes.substr(offset)), out_(out) {}

  void unpack(const Directive& directive) {
    const auto left = static_cast<mrb_int>(rest_.size());
    const auto done = static_cast<mrb_int>(all_.size()) - left;
    switch (directive.letter) {
      case 'a': return give(take(directive.count_or(left)));
      case 'A': return give_trimmed(take(directive.count_or(left)));
      case 'Z': return give_terminated(directive);
      case 'b':
      case 'B': return give_digits(directive, 1);
      case 'h':
      case 'H': return give_digits(directive, 4);
      case 'm': return give_base64(directive.count == 0);
      case 'M': return give(from_quoted_printable(take(left)));
      case 'u': return give(from_uuencoded(take(left)));
      case 'x': return move_to(done + directive.count_or(left), directive);
      case 'X': return move_to(done - directive.count_or(left), directive);
      case '@': return move_to(directive.star ? left : directive.count.value_or(0), directive);
      default: break;
    }
    const bool varies = directive.number == Directive::Number::none;
    const int arena = mrb_gc_arena_save(mrb_);
    for (mrb_int count = directive.count_or(MRB_INT_MAX); count > 0; --count) {
      const bool at_end = rest_.size() < (varies ? 1 : directive.size);
      if (at_end && (directive.star || varies)) return;
      const mrb_value number = at_end                    ? mrb_nil_value()
                               : !varies                 ? take_number(directive)
                               : directive.letter == 'U' ? take_code_point()
                                                         : take_base_128();
      if (varies && mrb_nil_p(number)) return;
      mrb_ary_push(mrb_, out_, number);
      mrb_gc_arena_restore(mrb_, arena);
    }
  }

 private:
  std::string_view take(mrb_int count) {
    const std::string_view taken = rest_.substr(
        0, static_cast<std::size_t>(std::min(count, static_cast<mrb_int>(rest_.size()))));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void give(std::string_view bytes) { mrb_ary_push(mrb_, out_, string_from(mrb_, bytes)); }

  void give_trimmed(std::string_view bytes) {
    give(bytes.substr(0, bytes.find_last_not_of(std::string_view(" \0", 2)) + 1));
  }

  void give_terminated(const Directive& directive) {
    const std::size_t end = std::min(rest_.find('\0'), rest_.size());
    give(take(directive.count_or(static_cast<mrb_int>(end) + 1)).substr(0, end));
  }

  void give_digits(const Directive& directive, int width) {
    const mrb_int each = 8 / width;
    const mrb_int most = static_cast<mrb_int>(rest_.size()) * each;
    const mrb_int count = std::min(directive.count_or(most), most);
    const mrb_value digits = mrb_str_new(mrb_, nullptr, count);
    const std::string_view bytes = take((count + each - 1) / each);
    for (mrb_int i = 0; i < count; ++i) {
      const auto byte = static_cast<unsigned char>(bytes[static_cast<std::size_t>(i / each)]);
      const mrb_int place = ISUPPER(directive.letter) ? each - 1 - i % each : i % each;
      RSTRING_PTR(digits)[i] = mrb_digitmap[byte >> place * width & ((1 << width) - 1)];
    }
    mrb_ary_push(mrb_, out_, digits);
  }

  void give_base64(bool strict) {
    mrb_state* mrb = mrb_;
    const auto bytes = from_base64(take(MRB_INT_MAX), strict);
    if (!bytes) mrb_raise(mrb, E_ARGUMENT_ERROR, "invalid base64");
    give(*bytes);
  }

  void move_to(mrb_int position, const Directive& directive) {
    mrb_state* mrb = mrb_;
    if (position < 0 || position > static_cast<mrb_int>(all_.size())) {
      mrb_raisef(mrb, E_ARGUMENT_ERROR, "%c outside of string", directive.letter);
    }
    rest_ = all_.substr(static_cast<std::size_t>(position));
  }

  mrb_value take_number(const Directive& directive) {
    const std::string_view bytes = take(static_cast<mrb_int>(directive.size));
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bits = bits << 8 |
             static_cast<unsigned char>(bytes[directive.big_endian ? i : bytes.size() - 1 - i]);
    }
    if (directive.number == Directive::Number::real) {
      return mrb_float_value(mrb_, directive.size == 8
                                       ? std::bit_cast<double>(bits)
                                       : std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    if (directive.number == Directive::Number::signed_integer) {
      const std::size_t unused = 64 - 8 * directive.size;
      return mrb_fixnum_value(static_cast<mrb_int>(bits << unused) >> unused);
    }
    return bits > INT64_MAX ? mrb_bint_new_uint64(mrb_, bits)
                            : mrb_fixnum_value(static_cast<mrb_int>(bits));
  }

  // Unlike text, this may be any code below 2^31.
  mrb_value take_code_point() {
    mrb_state* mrb = mrb_;
    const auto first = static_cast<unsigned char>(rest_[0]);
    const int ones = std::countl_one(first);
    const std::string_view bytes = take(std::max(ones, 1));
    if (ones == 1 || ones > 6 || static_cast<int>(bytes.size()) < ones ||
        !std::all_of(bytes.begin() + 1, bytes.end(), is_continuation_byte)) {
      mrb_raise(mrb, E_ARGUMENT_ERROR, "malformed UTF-8 character");
    }
    std::uint32_t code = first & (0xFFU >> ones);
    for (const char byte : bytes.substr(1)) code = code << 6 | (byte & 0x3F);
    if (utf8_of(code) != bytes) mrb_raise(mrb, E_ARGUMENT_ERROR, "redundant UTF-8 sequence");
    return mrb_fixnum_value(code);
  }

  // Nil for a number that is cut short.
  mrb_value take_base_128() {
    std::string bits;
    while (!rest_.empty()) {
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      for (int place = 6; place >= 0; --place) bits += mrb_digitmap[byte >> place & 1];
      if (byte < 0x80)
        return mrb_bint_new_str(mrb_, bits.data(), static_cast<mrb_int>(bits.size()), 2);
    }
    return mrb_nil_value();
  }

  mrb_state* mrb_;
  std::string_view all_;
  std::string_view rest_;
  mrb_value out_;
};

template <bool FirstOnly>
mrb_value string_unpack(mrb_state* mrb, mrb_value self) {
  const mrb_sym name = mrb_intern_lit(mrb, "offset");
  mrb_value text;
  mrb_value given_offset;
  const mrb_kwargs keywords{1, 0, &name, &given_offset, nullptr};
  mrb_get_args(mrb, "o:", &text, &keywords);
  PackTemplate directives(mrb, text, "unpack");
  const mrb_int offset = mrb_undef_p(given_offset) ? 0 : coerce_to_index(mrb, given_offset);
  if (offset < 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "offset can't be negative");
  if (offset > RSTRING_LEN(self)) mrb_raise(mrb, E_ARGUMENT_ERROR, "offset outside of string");
  const mrb_value values = mrb_ary_new(mrb);
  Unpacker unpacker(mrb, bytes_of(self), static_cast<std::size_t>(offset), values);
  while (const auto directive = directives.next()) {
    unpacker.unpack(*directive);
    if (FirstOnly && RARRAY_LEN(values) > 0) break;
  }
  return FirstOnly ? mrb_ary_entry(values, 0) : values;
}

}  // namespace

void open_unpack(mrb_state* mrb) {
  constexpr mrb_aspec arguments = MRB_ARGS_REQ(1) | MRB_ARGS_KEY(1, 0);
  mrb_define_method(mrb, mrb->string_class, "unpack", string_unpack<false>, arguments);
  mrb_define_method(mrb, mrb->string_class, "unpack1", string_unpack<true>, arguments);
}

}  // namespace gmr::ruby
