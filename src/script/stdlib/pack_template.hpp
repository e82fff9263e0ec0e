// The templates of Array#pack and String#unpack. Sizes are those of a 64-bit, little-endian machine
// on every platform.
#pragma once

#include <mruby.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gmr::ruby {

struct Directive {
  enum class Number : std::uint8_t { none, signed_integer, unsigned_integer, real };

  char letter = '\0';
  Number number = Number::none;
  std::size_t size = 0;  // of a number, in bytes
  bool big_endian = false;
  bool star = false;
  std::optional<mrb_int> count;

  mrb_int count_or(mrb_int if_star) const { return star ? if_star : count.value_or(1); }
};

class PackTemplate {
 public:
  // `method` is for messages.
  PackTemplate(mrb_state* mrb, mrb_value text, const char* method);
  // Nothing at the end.
  std::optional<Directive> next();

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void read_modifiers(Directive& directive);

  mrb_state* mrb_;
  std::string text_;
  const char* method_;
  std::size_t at_ = 0;
};

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace gmr::ruby
