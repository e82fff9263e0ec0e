// Kernel#format and sprintf. Widths and precisions count characters.
#include <mruby.h>
#include <mruby/array.h>
#include <mruby/hash.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "script/stdlib/big_integer.hpp"
#include "script/stdlib/bytes.hpp"
#include "script/stdlib/coercion.hpp"
#include "script/stdlib/parts.hpp"

namespace gmr::ruby {
namespace {

constexpr mrb_int most_float_digits = 100'000;

// What stands between a % and its letter.
struct Field {
  bool left = false;
  bool zeros = false;
  bool alternate = false;
  std::string_view plus;  // what a number that is not negative starts with
  mrb_int width = -1;
  mrb_int precision = -1;
  bool has_precision = false;
  std::optional<mrb_value> value;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
mrb_int size_of(std::string_view text) { return static_cast<mrb_int>(text.size()); }

class Formatter {
 public:
  // An argument's `to_s` can change the format string, so this reads a copy.
  Formatter(mrb_state* mrb, mrb_value format, std::span<const mrb_value> arguments)
      : mrb_(mrb),
        format_(bytes_of(format)),
        rest_(format_),
        arguments_(arguments),
        out_(mrb_str_new(mrb, nullptr, 0)) {}

  mrb_value run() {
    const int arena = mrb_gc_arena_save(mrb_);
    while (!rest_.empty()) {
      // A % at the very end stands for itself.
      const std::size_t plain = std::min(rest_.find('%'), rest_.size());
      put(rest_.substr(0, plain + 1 == rest_.size() ? plain + 1 : plain));
      rest_.remove_prefix(std::min(plain + 1, rest_.size()));
      if (!rest_.empty()) put_field();
      mrb_gc_arena_restore(mrb_, arena);
    }
    return out_;
  }

 private:
  // A format picks all of its arguments in one of these ways.
  enum class Picking : std::uint8_t { undecided, unnumbered, numbered, named };

  [[noreturn]] void refuse(const std::string& message) const {
    mrb_state* mrb = mrb_;
    mrb_raise(mrb, E_ARGUMENT_ERROR, message.c_str());
    __builtin_unreachable();
  }

  void put(std::string_view text) { mrb_str_cat(mrb_, out_, text.data(), text.size()); }

  void fill(char byte, mrb_int count) {
    if (count <= 16)
      return put(std::string(static_cast<std::size_t>(std::max<mrb_int>(count, 0)), byte));
    mrb_str_resize(mrb_, out_, RSTRING_LEN(out_) + count);
    std::fill_n(RSTRING_END(out_) - count, count, byte);
  }

  bool skip(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  mrb_int take_number(const char* what) {
    mrb_int number = 0;
    for (; !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
      number = number * 10 + (rest_[0] - '0');
      if (number > INT32_MAX) refuse(text(what, " too big"));
    }
    return number;
  }

  mrb_value argument(Picking way, mrb_int number) {
    if (picking_ != Picking::undecided && picking_ != way) {
      refuse("numbered, unnumbered and named arguments cannot be mixed");
    }
    picking_ = way;
    if (number < 1) refuse("invalid index - 0$");
    if (number > static_cast<mrb_int>(arguments_.size())) refuse("too few arguments");
    return arguments_[static_cast<std::size_t>(number - 1)];
  }

  mrb_value value_of(const Field& field) {
    return field.value ? *field.value : argument(Picking::unnumbered, ++taken_);
  }

  // After a *.
  mrb_int take_starred(const char* what) {
    const std::string_view before = rest_;
    const mrb_int number = take_number(what);
    const bool numbered = rest_.size() < before.size() && skip('$');
    if (!numbered) rest_ = before;
    const mrb_int size =
        coerce_to_index(mrb_, numbered ? argument(Picking::numbered, number) : value_of({}));
    if (size < -INT32_MAX || size > INT32_MAX) refuse(text(what, " too big"));
    return size;
  }

  mrb_value take_named(char opener) {
    const std::size_t end = rest_.find(opener == '<' ? '>' : '}');
    if (end == std::string_view::npos) refuse("malformed name - unmatched parenthesis");
    const mrb_value hash =
        arguments_.size() == 1 ? try_to_hash(mrb_, argument(Picking::named, 1)) : mrb_nil_value();
    if (mrb_nil_p(hash)) refuse("one hash required");
    const mrb_value key = mrb_symbol_value(mrb_intern(mrb_, rest_.data(), end));
    const mrb_value written = string_from(mrb_, {rest_.data() - 1, end + 2});
    rest_.remove_prefix(end + 1);
    const mrb_value value = mrb_hash_get(mrb_, hash, key);
    mrb_gc_protect(mrb_, value);
    if (mrb_nil_p(value) && !mrb_hash_key_p(mrb_, hash, key)) {
      mrb_funcall(mrb_, hash, "__missing_key", 2, key,
                  mrb_format(mrb_, "key%v not found", written));
    }
    return value;
  }

  void set_width(Field& field, mrb_int width) const {
    if (field.width >= 0) refuse("width given twice");
    if (field.has_precision) refuse("width after precision");
    field.left = field.left || width < 0;
    field.width = std::abs(width);
  }

  void set_flag(Field& field, char flag) const {
    if (field.width >= 0) refuse("flag after width");
    if (field.has_precision) refuse("flag after precision");
    if (flag == '-') field.left = true;
    if (flag == '0') field.zeros = true;
    if (flag == '#') field.alternate = true;
    if (flag == '+' || (flag == ' ' && field.plus.empty())) field.plus = flag == '+' ? "+" : " ";
  }

  void put_field() {
    if (skip('%')) return put("%");
    if (rest_[0] == '\n' || rest_[0] == '\0') return put("%");
    Field field;
    while (!rest_.empty()) {
      const char letter = rest_[0];
      if (is_digit(letter) && letter != '0') {
        const mrb_int number = take_number("width");
        if (!skip('$')) {
          set_width(field, number);
          continue;
        }
        if (field.value) refuse("value given twice");
        field.value = argument(Picking::numbered, number);
        continue;
      }
      rest_.remove_prefix(1);
      switch (letter) {
        case ' ':
        case '#':
        case '+':
        case '-':
        case '0': set_flag(field, letter); break;
        case '*': set_width(field, take_starred("width")); break;
        case '.':
          if (field.has_precision) refuse("precision given twice");
          field.has_precision = true;
          field.precision = skip('*') ? take_starred("precision") : take_number("precision");
          break;
        case '<':
        case '{':
          if (field.value) refuse("value given twice");
          field.value = take_named(letter);
          if (letter == '{') return put_value(field, 's');
          break;
        default: return put_value(field, letter);
      }
    }
    refuse("incomplete format specifier; use %% (double %) instead");
  }

  void put_value(Field& field, char letter) {
    switch (letter) {
      case 's': return put_text(field, mrb_obj_as_string(mrb_, value_of(field)));
      case 'p': return put_text(field, mrb_inspect(mrb_, value_of(field)));
      case 'c': return put_character(field, value_of(field));
      case 'd':
      case 'i':
      case 'u': return put_integer(field, 10, letter);
      case 'b':
      case 'B': return put_integer(field, 2, letter);
      case 'o': return put_integer(field, 8, letter);
      case 'x':
      case 'X': return put_integer(field, 16, letter);
      case 'a':
      case 'A':
      case 'e':
      case 'E':
      case 'f':
      case 'g':
      case 'G': return put_float(field, letter);
      case '%': refuse("invalid format character - %");
      default: refuse(text("malformed format string - %", std::string_view(&letter, 1)));
    }
  }

  void put_text(const Field& field, mrb_value text) {
    if (field.precision >= 0) text = mrb_str_substr(mrb_, text, 0, field.precision);
    const mrb_int padding =
        field.width <= 0 ? 0 : field.width - mrb_utf8_strlen(RSTRING_PTR(text), RSTRING_LEN(text));
    if (!field.left) fill(' ', padding);
    put(bytes_of(text));
    if (field.left) fill(' ', padding);
  }

  void put_character(Field& field, mrb_value value) {
    mrb_value text = try_to_string(mrb_, value);
    if (mrb_nil_p(text)) {
      const mrb_int code = coerce_to_index(mrb_, value);
      if (code < 0 || code > 0x10FFFF) refuse("invalid character");
      text = string_from(mrb_, utf8_of(static_cast<std::uint32_t>(code)));
    }
    field.precision = 1;
    put_text(field, text);
  }

  void put_number(const Field& field, const std::string& start, char filler, mrb_int fill_count,
                  std::string_view digits) {
    mrb_int padding =
        field.width - size_of(start) - std::max<mrb_int>(fill_count, 0) - size_of(digits);
    if (field.zeros && !field.left) fill_count = std::exchange(padding, 0);
    if (!field.left) fill(' ', padding);
    put(start);
    fill(filler, fill_count);
    put(digits);
    if (field.left) fill(' ', padding);
  }

  // What is left of a negative number's two's complement when the endless top digits are dropped.
  std::string complement(mrb_value number, int base) const {
    const mrb_value inverse = mrb_num_sub(mrb_, mrb_fixnum_value(-1), number);
    std::string digits(bytes_of(mrb_integer_to_str(mrb_, inverse, base)));
    if (digits[0] != '0') digits.insert(0, 1, '0');
    for (char& digit : digits)
      digit = mrb_digitmap[base - 1 - (is_digit(digit) ? digit - '0' : digit - 'a' + 10)];
    return digits;
  }

  void put_integer(Field& field, int base, char letter) {
    const mrb_value number = explicit_integer(mrb_, value_of(field));
    const bool negative = is_negative(mrb_, number);
    const bool dots = negative && base != 10 && field.plus.empty();
    std::string digits =
        dots ? complement(number, base)
             : std::string(
                   bytes_of(mrb_integer_to_str(mrb_, number, base)).substr(negative ? 1 : 0));
    if (letter == 'X') {
      for (char& digit : digits) digit = static_cast<char>(TOUPPER(digit));
    }
    std::string start(negative ? (dots ? "" : "-") : field.plus);
    const bool zero = digits == "0";
    if (zero && field.precision == 0 && !(field.alternate && base == 8)) digits.clear();
    const mrb_int fill_count = field.precision - size_of(digits) - (dots ? 2 : 0);
    if (field.alternate && !zero) {
      if (base == 2 || base == 16) start += {'0', letter};
      if (base == 8 && !dots && fill_count <= 0) start += '0';
    }
    if (dots) start += "..";
    if (field.precision >= 0) field.zeros = false;
    put_number(field, start, dots ? digits[0] : '0', fill_count, digits);
  }

  void put_float(Field& field, char letter) {
    const double number = explicit_float(mrb_, value_of(field));
    std::string start(std::signbit(number) && !std::isnan(number) ? "-" : field.plus);
    if (!std::isfinite(number)) {
      field.zeros = false;
      return put_number(field, start, ' ', 0, std::isnan(number) ? "NaN" : "Inf");
    }
    if (field.precision > most_float_digits) refuse("precision too big");
    // The largest double has 309 digits before its point.
    std::array<char, 400> usual;
    std::string large(
        field.precision > 64 ? static_cast<std::size_t>(field.precision) + usual.size() : 0, '\0');
    const std::span<char> room = large.empty() ? std::span<char>(usual) : std::span<char>(large);
    const std::string pattern = std::string(field.alternate ? "%#.*" : "%.*") + letter;
    const int length =
        std::snprintf(room.data(), room.size(), pattern.c_str(),
                      static_cast<int>(std::max<mrb_int>(field.precision, -1)), std::fabs(number));
    std::replace(room.data(), room.data() + length, ',', '.');  // the decimal point of many locales
    std::string_view digits(room.data(), static_cast<std::size_t>(length));
    if (letter == 'a' || letter == 'A') {
      start += digits.substr(0, 2);
      digits.remove_prefix(2);
    }
    put_number(field, start, '0', 0, digits);
  }

  mrb_state* mrb_;
  std::string format_;
  std::string_view rest_;
  std::span<const mrb_value> arguments_;
  mrb_value out_;
  Picking picking_ = Picking::undecided;
  mrb_int taken_ = 0;
};

mrb_value kernel_format(mrb_state* mrb, mrb_value /*self*/) {
  const mrb_value* given = nullptr;
  mrb_int count = 0;
  mrb_get_args(mrb, "*!", &given, &count);
  if (count == 0) mrb_raise(mrb, E_ARGUMENT_ERROR, "too few arguments");
  // A copy that no script can reach, and that stays where it is when the VM's stack moves.
  const mrb_value held = mrb_ary_new_from_values(mrb, count, given);
  mrb_basic_ptr(held)->c = nullptr;
  const std::span<const mrb_value> arguments(RARRAY_PTR(held), static_cast<std::size_t>(count));
  return Formatter(mrb, coerce_to_string(mrb, arguments[0]), arguments.subspan(1)).run();
}

}  // namespace

void open_format(mrb_state* mrb) {
  mrb_define_module_function(mrb, mrb->kernel_module, "format", kernel_format, MRB_ARGS_ANY());
  mrb_define_module_function(mrb, mrb->kernel_module, "sprintf", kernel_format, MRB_ARGS_ANY());
}

}  // namespace gmr::ruby
