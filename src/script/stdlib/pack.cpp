// Array#pack.
#include <mruby.h>
#include <mruby/array.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/bytes.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/pack_template.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

constexpr std::string_view uuencode_digits =
    "`!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_";

float narrowed(double number) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (std::fabs(number) > std::numeric_limits<float>::max())
    return number < 0 ? -infinity : infinity;
  return static_cast<float>(number);
}

class Packer {
 public:
  Packer(mrb_state* mrb, mrb_value items, mrb_value out) : mrb_(mrb), items_(items), out_(out) {}

  void pack(const Directive& directive) {
    switch (directive.letter) {
      case 'a':
      case 'A':
      case 'Z': return put_padded(directive, take_text(true));
      case 'b':
      case 'B': return put_digits(directive, 1, take_text(true));
      case 'h':
      case 'H': return put_digits(directive, 4, take_text(true));
      case 'm':
      case 'u': return put_lines(directive, take_text(false));
      case 'M':
        return put_quoted_printable(directive,
                                    std::string(bytes_of(mrb_obj_as_string(mrb_, take()))));
      case 'x': return resize(RSTRING_LEN(out_) + directive.count_or(0), '\0');
      case 'X': return resize(RSTRING_LEN(out_) - directive.count_or(0), '\0');
      case '@': return resize(directive.count_or(0), '\0');
      default: break;
    }
    const int arena = mrb_gc_arena_save(mrb_);
    for (mrb_int count = directive.count_or(RARRAY_LEN(items_) - taken_); count > 0; --count) {
      put_number(directive, take());
      mrb_gc_arena_restore(mrb_, arena);
    }
  }

 private:
  mrb_value take() {
    mrb_state* mrb = mrb_;
    if (taken_ >= RARRAY_LEN(items_)) mrb_raise(mrb, E_ARGUMENT_ERROR, "too few arguments");
    const mrb_value item = RARRAY_PTR(items_)[taken_++];
    mrb_gc_protect(mrb, item);
    return item;
  }

  // A copy, since the item may be the buffer itself.
  std::string take_text(bool nil_is_empty) {
    const mrb_value item = take();
    return nil_is_empty && mrb_nil_p(item) ? ""
                                           : std::string(bytes_of(coerce_to_string(mrb_, item)));
  }

  void put(std::string_view bytes) { mrb_str_cat(mrb_, out_, bytes.data(), bytes.size()); }
  void put(char byte) { mrb_str_cat(mrb_, out_, &byte, 1); }

  void resize(mrb_int size, char filler) {
    mrb_state* mrb = mrb_;
    if (size < 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "X outside of string");
    const mrb_int before = RSTRING_LEN(out_);
    mrb_str_resize(mrb, out_, size);
    if (size > before) std::fill_n(RSTRING_PTR(out_) + before, size - before, filler);
  }

  void put_number(const Directive& directive, mrb_value item) {
    mrb_state* mrb = mrb_;
    if (directive.letter == 'w') return put_base_128(coerce_to_integer(mrb, item));
    if (directive.letter == 'U') {
      const mrb_int code = coerce_to_index(mrb, item);
      if (code < 0 || code > INT32_MAX)
        mrb_raise(mrb, E_RANGE_ERROR, "pack(U): value out of range");
      return put(utf8_of(static_cast<std::uint32_t>(code)));
    }
    std::uint64_t bits = 0;
    if (directive.number == Directive::Number::real) {
      const double number = coerce_to_float(mrb, item);
      bits = directive.size == 8 ? std::bit_cast<std::uint64_t>(number)
                                 : std::bit_cast<std::uint32_t>(narrowed(number));
    } else {
      bits = low_64_bits(mrb, coerce_to_integer(mrb, item));
    }
    std::array<char, 8> bytes{};
    for (std::size_t i = 0; i < directive.size; ++i) {
      bytes[directive.big_endian ? directive.size - 1 - i : i] = static_cast<char>(bits >> 8 * i);
    }
    put({bytes.data(), directive.size});
  }

  void put_base_128(mrb_value number) {
    mrb_state* mrb = mrb_;
    if (is_negative(mrb, number))
      mrb_raise(mrb, E_ARGUMENT_ERROR, "can't compress negative numbers");
    const std::string_view bits = bytes_of(mrb_integer_to_str(mrb, number, 2));
    unsigned group = 0;
    for (std::size_t left = bits.size(); const char bit : bits) {
      group = group << 1 | (bit & 1);
      if (--left % 7 == 0) put(static_cast<char>((group & 0x7F) | (left > 0 ? 0x80 : 0)));
    }
  }

  void put_padded(const Directive& directive, std::string_view text) {
    const mrb_int size =
        directive.count_or(static_cast<mrb_int>(text.size()) + (directive.letter == 'Z' ? 1 : 0));
    const mrb_int end = RSTRING_LEN(out_) + size;
    put(text.substr(0, static_cast<std::size_t>(size)));
    resize(end, directive.letter == 'A' ? ' ' : '\0');
  }

  // Binary or hexadecimal digits. A capital letter puts the first in a byte's high bits.
  void put_digits(const Directive& directive, unsigned width, std::string_view text) {
    const auto given = static_cast<mrb_int>(text.size());
    const mrb_int wanted = directive.count_or(given);
    unsigned byte = 0;
    unsigned filled = 0;
    for (const char letter : text.substr(0, static_cast<std::size_t>(wanted))) {
      const unsigned digit =
          (width == 4 && ISALPHA(letter) ? (letter & 7) + 9 : letter) & ((1U << width) - 1);
      byte |= digit << (ISUPPER(directive.letter) ? 8 - width - filled : filled);
      if ((filled += width) < 8) continue;
      put(static_cast<char>(byte));
      byte = filled = 0;
    }
    if (filled > 0) put(static_cast<char>(byte));
    if (wanted <= given) return;
    // Ruby pads bits as if they were hexadecimal digits.
    resize(RSTRING_LEN(out_) +
               (width == 1 ? (wanted - given + 1) / 2 : (wanted + 1) / 2 - (given + 1) / 2),
           '\0');
  }

  void put_six_bits_each(std::string_view bytes, std::string_view digits, char padding) {
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
      const std::string_view three = bytes.substr(at, 3);
      unsigned bits = 0;
      for (std::size_t i = 0; i < three.size(); ++i)
        bits |= static_cast<unsigned char>(three[i]) << (16 - 8 * i);
      std::array<char, 4> four{};
      for (std::size_t i = 0; i < 4; ++i)
        four[i] = i <= three.size() ? digits[bits >> (18 - 6 * i) & 63] : padding;
      put({four.data(), four.size()});
    }
  }

  // Base64 or uuencoding.
  void put_lines(const Directive& directive, std::string_view bytes) {
    const bool base64 = directive.letter == 'm';
    const mrb_int count = directive.count_or(1);
    if (base64 && count == 0) return put_six_bits_each(bytes, base64_digits, '=');
    const auto length = static_cast<std::size_t>(count <= 2              ? 45
                                                 : !base64 && count > 63 ? 63
                                                                         : count / 3 * 3);
    for (std::size_t at = 0; at < bytes.size(); at += length) {
      const std::string_view line = bytes.substr(at, length);
      if (!base64) put(uuencode_digits[line.size()]);
      put_six_bits_each(line, base64 ? base64_digits : uuencode_digits, base64 ? '=' : '`');
      put('\n');
    }
  }

  void put_quoted_printable(const Directive& directive, std::string_view bytes) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    const mrb_int longest = directive.count_or(1) <= 1 ? 72 : directive.count_or(1);
    mrb_int column = 0;
    bool after_blank = false;
    for (const char letter : bytes) {
      const auto byte = static_cast<unsigned char>(letter);
      if (byte == '\n') {
        put(after_blank ? "=\n\n" : "\n");
        column = 0;
      } else if (byte > 126 || (byte < 32 && byte != '\t') || byte == '=') {
        put(std::string{'=', hex[byte >> 4], hex[byte & 15]});
        column += 3;
      } else {
        put(letter);
        ++column;
      }
      after_blank = (byte == ' ' || byte == '\t') && column <= longest;
      if (column <= longest) continue;
      put("=\n");
      column = 0;
    }
    if (column > 0) put("=\n");
  }

  mrb_state* mrb_;
  mrb_value items_;
  mrb_value out_;
  mrb_int taken_ = 0;
};

mrb_value array_pack(mrb_state* mrb, mrb_value self) {
  const mrb_sym name = mrb_intern_lit(mrb, "buffer");
  mrb_value text;
  mrb_value out;
  const mrb_kwargs keywords{1, 0, &name, &out, nullptr};
  mrb_get_args(mrb, "o:", &text, &keywords);
  if (mrb_undef_p(out) || mrb_nil_p(out)) out = mrb_str_new(mrb, nullptr, 0);
  if (!mrb_string_p(out)) mrb_raisef(mrb, E_TYPE_ERROR, "buffer must be String, not %T", out);
  PackTemplate directives(mrb, text, "pack");
  Packer packer(mrb, self, out);
  while (const auto directive = directives.next()) packer.pack(*directive);
  return out;
}

}  // namespace

void open_pack(mrb_state* mrb) {
  mrb_define_method(mrb, mrb->array_class, "pack", array_pack,
                    MRB_ARGS_REQ(1) | MRB_ARGS_KEY(1, 0));
}

}  // namespace gmr::ruby
